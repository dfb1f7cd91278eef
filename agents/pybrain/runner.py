"""Runs a PyBrain script, of Python 2 or 3, as the main module."""

import sys
import traceback
from pathlib import Path
from types import ModuleType

import numpy as np

import bioenv
from bioenv.errors import BioenvError

from . import install
from .paths import LeftOutError, MisspeltError
from .python2.detect import is_valid_python2, sign_of_python2

OURS = [Path(__file__).resolve().parents[1], Path(bioenv.__file__).resolve().parent]


def run(script: Path, python2: bool | None) -> None:
    """If `python2` is None, the script decides. Its folder must be first on `sys.path`."""
    install()
    np.set_printoptions(legacy="1.25")  # a list prints as [0.5], and not as [np.float64(0.5)]
    guessed = python2 is None
    if guessed and (sign := sign_of_python2(script)):
        _say(f"Running as Python 2, because of {sign}.")
        python2 = True
    main = sys.modules["__main__"] = ModuleType("__main__")
    main.__file__ = str(script)
    try:
        if python2:
            from .python2 import modules

            folders = {Path(entry).resolve() for entry in sys.path} - {Path.cwd()}
            modules.install(OURS + [f for f in folders if not script.resolve().is_relative_to(f)])
            modules.Loader("__main__", str(script)).exec_module(main)
        else:
            exec(compile(script.read_bytes(), script, "exec", dont_inherit=True), vars(main))
    except (BioenvError, LeftOutError, MisspeltError) as error:
        steps = traceback.extract_tb(error.__traceback__)
        last = next((step for step in reversed(steps) if not _is_ours(step)), steps[-1])
        _say(f"Error: {last.filename}, line {last.lineno}: {error}")
        sys.exit(2)
    except (Exception, KeyboardInterrupt) as error:
        _show(error)
        typical = not isinstance(error, OSError | KeyboardInterrupt)
        if typical and guessed and not python2 and is_valid_python2(script):
            _say("This ran as Python 3. If it is a Python 2 script, put --python2 before its name.")
        sys.exit(130 if isinstance(error, KeyboardInterrupt) else 1)


def _say(message: str) -> None:
    print(message, file=sys.stderr)


def _show(error: BaseException) -> None:
    """Python's traceback, without the steps in this library."""
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [step for step in report.stack if not _is_ours(step)]
    _say("".join(report.format()).rstrip())


def _is_ours(step: traceback.FrameSummary) -> bool:
    """Whether a step of a traceback lies in this library or in Python's import machinery."""
    inside = any(Path(step.filename).resolve().is_relative_to(folder) for folder in OURS)
    return inside or "importlib" in step.filename
