"""The other programs that a build runs."""

import shutil
import subprocess
from pathlib import Path

from bioenv.errors import BioenvError

SCRIPTS = Path(__file__).parent / "pyodide"


def node_program(name: str) -> str:
    if path := shutil.which(name):
        return path
    raise BioenvError(
        f"building the site needs the program {name}, which was not found. "
        "It comes with Node.js: install version 20 or later."
    )


def run(job: str, *command: str | Path, folder: Path | None = None) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, errors="replace")
    if done.returncode:
        cause = "\n".join(done.stderr.strip().splitlines()[-12:])
        raise BioenvError(f"could not {job}:\n{cause}")


def run_on_pyodide(job: str, pyodide: Path, script: Path, **folders: Path) -> None:
    mounts = [f"{name}={folder}" for name, folder in folders.items()]
    run(job, node_program("node"), SCRIPTS / "run.mjs", pyodide, script, *mounts)


def compile_folder(pyodide: Path, folder: Path) -> None:
    run_on_pyodide("compile Python for the browser", pyodide, SCRIPTS / "compile.py", work=folder)
