"""The other programs that a build runs."""

import importlib.util
import os
import shutil
import subprocess
from pathlib import Path

from bioenv.errors import BioenvError

PYODIDE_SCRIPTS = Path(__file__).parent / "site" / "pyodide"
OLDEST_NODE = 26


def check_programs() -> None:
    """Name everything that is missing at once, before the slow work begins."""
    needs = []
    if not (shutil.which("node") and shutil.which("npm")):
        needs.append(f"Install Node.js {OLDEST_NODE} or later, with npm, from nodejs.org.")
    elif (version := _node_version()) < OLDEST_NODE:
        needs.append(f"Update Node.js from version {version} to {OLDEST_NODE} or later.")
    if not importlib.util.find_spec("ziglang"):
        needs.append("Run `pip install ziglang`, which brings a linker.")
    if needs:
        raise BioenvError(" ".join(["the site cannot be built on this computer yet.", *needs]))


def _node_version() -> int:
    return int(run("start Node.js", "node", "--version").removeprefix("v").split(".")[0])


def run(
    job: str,
    *command: str | Path,
    folder: Path | None = None,
    variables: dict[str, str] | None = None,
) -> str:
    """Returns what it printed. `job` completes the message "could not …"."""
    program, *arguments = command
    done = subprocess.run(
        [shutil.which(program) or program, *arguments],  # on Windows, npm is npm.cmd
        cwd=folder,
        env={**os.environ, **(variables or {})},
        capture_output=True,
        errors="replace",
    )
    if done.returncode:
        cause = "\n".join(done.stderr.strip().splitlines()[-12:])
        raise BioenvError(f"could not {job}:\n{cause}")
    return done.stdout


def run_on_pyodide(job: str, pyodide: Path, script: Path, **folders: Path) -> None:
    """The script finds each of the folders at /NAME."""
    mounts = [f"{name}={folder}" for name, folder in folders.items()]
    run(job, "node", PYODIDE_SCRIPTS / "run.mjs", pyodide, script, *mounts)


def compile_folder(pyodide: Path, folder: Path) -> None:
    script = PYODIDE_SCRIPTS / "compile.py"
    run_on_pyodide("compile Python for the browser", pyodide, script, work=folder)
