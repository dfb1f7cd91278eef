"""Set up bioenv in .venv, and run it. It needs only Python 3.15 or later.

python3 run.py play       the game; any other bioenv command works too, with its options
python3 run.py test       the tests; pytest's options may follow
python3 run.py lint       ruff, mypy, the rules for imports, eslint and tsc
"""

from __future__ import annotations

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(PROGRAMS / "python")
OLDEST = (3, 15)


def run(*command: str, folder: Path | None = ROOT) -> None:
    if status := subprocess.call(command, cwd=folder):
        sys.exit(status)


def install(target: str) -> None:
    """Install `target`, unless that was done since pyproject.toml changed or the folder moved."""
    wanted = (ROOT / "pyproject.toml").read_bytes() + f"{ROOT} {target}".encode()
    stamp = VENV / f"installed-{hashlib.sha256(wanted).hexdigest()[:12]}"
    if stamp.exists():
        return
    print(f"Installing into {VENV}. This takes a while, once.", file=sys.stderr, flush=True)
    if not any(PROGRAMS.glob("pip*")):
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    if subprocess.call([PYTHON, "-c", f"import sys; sys.exit(sys.version_info < {OLDEST})"]):
        sys.exit(f"{VENV} was made by an older Python. Delete that folder, and run this again.")
    run(PYTHON, "-m", "pip", "install", "--quiet", "--editable", target)
    stamp.touch()


def lint_javascript() -> None:
    npm = shutil.which("npm")
    if npm is None:
        sys.exit("Checking the JavaScript needs npm, which comes with Node.js.")
    run(npm, "install", "--no-package-lock", "--no-audit", "--no-fund", "--loglevel=error")
    run(npm, "run", "--silent", "lint")


def main(job: str = "--help", *options: str) -> None:
    if job in ("-h", "--help"):
        print(__doc__)
    elif job == "test":
        install(".[dev]")
        run(PYTHON, "-m", "pytest", "--numprocesses=auto", "--maxprocesses=4", *options)
    elif job == "lint":
        install(".[dev]")
        run(PYTHON, "-m", "ruff", "check")
        run(PYTHON, "-m", "ruff", "format", "--check")
        run(PYTHON, "-m", "mypy", "--num-workers=auto")
        run(str(PROGRAMS / "lint-imports"))
        lint_javascript()
    else:
        install(".[web]" if job == "web" else ".")
        run(PYTHON, "-m", "bioenv", job, *options, folder=None)


if __name__ == "__main__":
    if sys.version_info < OLDEST:
        sys.exit("bioenv needs Python 3.15 or later.")
    try:
        main(*sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
