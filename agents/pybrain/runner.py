"""Runs a PyBrain script, of Python 2 or 3, as the main module."""

import multiprocessing
import sys
import traceback
from pathlib import Path
from types import ModuleType

import numpy as np

import bioenv
from bioenv.errors import BioenvError

from . import install
from .advice import advice_for
from .paths import LeftOutError, MisspeltError
from .python2.detect import is_valid_python2, sign_of_python2

OURS = [Path(__file__).resolve().parents[1], Path(bioenv.__file__).resolve().parent]


def run(script: Path, python2: bool | None) -> None:
    """If `python2` is None, the script decides. Its folder must be first on `sys.path`."""
    install()
    np.set_printoptions(legacy="1.25")  # a list prints as [0.5], and not as [np.float64(0.5)]
    if "fork" in multiprocessing.get_all_start_methods():  # a fresh process would lack `pybrain`
        multiprocessing.set_start_method("fork")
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
        if isinstance(error, FileNotFoundError):
            _say(advice_for(error, script))
        sys.exit(2)
    except (Exception, KeyboardInterrupt) as error:
        _show(error)
        if isinstance(error, KeyboardInterrupt):
            sys.exit(130)
        _say(advice := advice_for(error, script))
        if python2 and not advice:
            _say('If Python 2 ran this line, see "What still differs" in docs/pybrain.md.')
        may_be_old = guessed and not python2 and not isinstance(error, OSError)
        if may_be_old and is_valid_python2(script):
            _say("This ran as Python 3. If it is a Python 2 script, put --python2 before its name.")
        sys.exit(1)


def _say(message: str | None) -> None:
    if message:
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
