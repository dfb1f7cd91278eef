"""Slow work in a process of its own.

A thread would not do: Numba's compiler, the import of torch and a user's agent all hold the
interpreter's lock, and a thread cannot be stopped.
"""

import multiprocessing
import os
import pickle
import signal
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any

lazy from threadpoolctl import threadpool_limits

from bioenv.language import current_language, set_language, tr
from bioenv.play.host.worker import Worker, attempt

ROOM_IN_A_PIPE = 4096  # bytes, on every system


class ProcessWorker[Question, Answer](Worker[Question, Answer]):
    _process: BaseProcess | None = None

    def close(self) -> None:
        super().close()
        self._stop()

    def _stop(self) -> None:
        if self._process is not None:
            self._process.kill()
            self._pipe.close()
            self._process = None

    def _send(self, question: Question) -> None:
        if self._process is None or not self._process.is_alive():
            context = multiprocessing.get_context("spawn")
            self._pipe, theirs = context.Pipe()
            self._process = context.Process(target=_serve, args=(self._job, theirs), daemon=True)
            self._process.start()
            theirs.close()
        message = pickle.dumps((current_language(), question))
        if len(message) < ROOM_IN_A_PIPE:
            _post(self._pipe, message)
        else:  # it would block, as a process that is still starting does not read
            threading.Thread(target=_post, args=(self._pipe, message), daemon=True).start()

    def _receive(self, patience: float) -> tuple[Answer | None, str] | None:
        try:
            return self._pipe.recv() if self._pipe.poll(patience) else None
        except EOFError, OSError:  # on Windows, `poll` raises too
            self._stop()
            return None, tr("its process crashed or ran out of memory")


def _post(pipe: Any, message: bytes) -> None:
    with suppress(OSError, TypeError):  # the pipe was closed; `_receive` tells of a dead process
        pipe.send_bytes(message)


def _serve(job: Callable[[Any], Any], pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the game to handle
    threadpool_limits(1, "blas")  # its idle threads spin, on the core that draws
    if hasattr(os, "nice"):
        os.nice(5)  # where cores are few, drawing goes first
    threading.Thread(target=_end_with_the_game, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            language, question = pipe.recv()
            set_language(language)
            pipe.send(attempt(job, question))


def _end_with_the_game() -> None:
    game = multiprocessing.parent_process()
    assert game is not None
    game.join()
    os._exit(0)
