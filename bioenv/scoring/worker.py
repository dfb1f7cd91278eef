"""A process that runs agents' code, so that no agent can hang or crash a comparison.

Jobs and their answers travel as pickles over its standard input and output. The class is the
parent's side, and `serve` is the process's own.
"""

import faulthandler
import multiprocessing
import os
import pickle
import queue
import re
import signal
import subprocess
import sys
import sysconfig
import threading
import traceback
import warnings
from collections.abc import Callable, Sequence
from contextlib import chdir, suppress
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import numpy as np

Job = Callable[[Any, Any], Any]  # from what all jobs share and one item, to the item's answer

# With one thread each, sums keep one order and workers do not fight over the cores.
_ONE_THREAD = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "NUMBA_NUM_THREADS")
_LIBRARIES = (sysconfig.get_path("stdlib"), sysconfig.get_path("purelib"), "<")
_BIOENV = str(Path(__file__).parents[1])


class Lost(NamedTuple):
    """Stands for the answer of a job that never gave one."""

    cause: str


class Worker:
    """Starts its process when it is first needed, and again after each one that is lost."""

    def __init__(self, shared: Any) -> None:
        self._shared = shared
        self._process: subprocess.Popen[bytes] | None = None
        self._closed = False

    def run(self, job: Job, items: Sequence[Any], time_limit: float) -> list[Any]:
        """The answers in order. They end early, with a `Lost`, if one is late or crashes."""
        answers: list[Any] = []
        is_new = self._process is None
        process: Any = self._process or self._start()
        with suppress(OSError, EOFError, pickle.UnpicklingError):
            if is_new:
                pickle.dump(self._shared, process.stdin)
            pickle.dump((job, items, time_limit), process.stdin)
            process.stdin.flush()
            while len(answers) < len(items) and process.stdout.peek(1).startswith(pickle.PROTO):
                answers.append(pickle.load(process.stdout))
        if len(answers) < len(items):
            answers.append(Lost(_explain(self._stop(), time_limit)))
        return answers

    def kill(self) -> None:
        """Make a `run` in another thread return at once."""
        self._closed = True
        if process := self._process:
            _kill(process)

    def close(self) -> None:
        self.kill()
        if self._process:
            self._stop()

    def _start(self) -> subprocess.Popen[bytes]:
        path = os.pathsep.join(entry or "." for entry in sys.path)
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=None if sys.__stderr__ else subprocess.DEVNULL,  # IDLE on Windows has none
            env={**os.environ, **dict.fromkeys(_ONE_THREAD, "1"), "PYTHONPATH": path},
            # In a group of its own it hears no Ctrl+C, which is for the parent to handle.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        if self._closed:
            _kill(self._process)
        return self._process

    def _stop(self) -> str:
        """End the process, and return its last words."""
        process: Any = self._process
        with suppress(subprocess.TimeoutExpired):
            process.wait(2)  # it may still be writing them
        _kill(process)
        last_words = process.stdout.read().decode(errors="replace")
        with suppress(OSError), process:
            self._process = None
        return last_words


def _explain(last_words: str, time_limit: float) -> str:
    frames = re.findall(r'File "(.*)", line (\d+)', last_words.rpartition("hread 0x")[2])
    own = [frame for frame in frames if not frame[0].startswith((*_LIBRARIES, _BIOENV))]
    where = f", at line {own[0][1]} of {Path(own[0][0]).name}" if own else ""
    if last_words.startswith("Timeout"):
        return (
            f"it was still running after {time_limit:g} seconds{where}. "
            "If it needs longer, raise --time-limit"
        )
    return f"its process died{where}, by a crash or for lack of memory"


def _kill(process: subprocess.Popen[bytes]) -> None:
    with suppress(OSError):
        if sys.platform == "win32":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGKILL)  # and whatever the agent started


def serve() -> None:
    jobs, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # An agent reads nothing, and what it prints goes to standard error.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    multiprocessing.current_process().name = "Worker"  # which shows no progress bars
    inbox: queue.SimpleQueue[Any] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(jobs, inbox), daemon=True).start()
    faulthandler.enable(answers, all_threads=False)
    shared = inbox.get()
    while True:
        job, items, time_limit = inbox.get()
        for item in items:
            # This timer ends the process even inside compiled code, and says where it was.
            faulthandler.dump_traceback_later(time_limit, exit=True, file=answers)
            # What one agent sets must not change how the next one runs.
            with chdir("."), warnings.catch_warnings(), np.errstate():
                answer = job(shared, item)
            faulthandler.cancel_dump_traceback_later()
            try:
                pickle.dump(answer, answers)
                answers.flush()
            except OSError:
                _leave()


def _listen(jobs: BinaryIO, inbox: queue.SimpleQueue[Any]) -> None:
    """The pipe closes when the parent ends, however it ends. The worker then ends too."""
    try:
        while True:
            inbox.put(pickle.load(jobs))
    except EOFError, pickle.UnpicklingError:
        pass
    except Exception:
        traceback.print_exc()
    _leave()


def _leave() -> None:
    if sys.platform != "win32":
        os.killpg(0, signal.SIGKILL)
    os._exit(1)
