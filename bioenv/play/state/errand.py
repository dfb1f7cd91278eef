"""A slow job that the player has asked for, such as reading a table or marking results."""

import operator
from collections.abc import Callable
from typing import Any

from bioenv.errors import BioenvError
from bioenv.play.host import Host, Worker


class Errand:
    """It runs in a worker, so that the game goes on. A new one replaces the one in hand."""

    def __init__(self, host: Host) -> None:
        self.notice = ""  # what the player is told meanwhile
        self._worker: Worker[Callable[[], Any], Any] = host.worker(operator.call)
        self._due: tuple[Callable[[], Any], Callable[[Any], object]] | None = None

    def start[Answer](
        self, notice: str, job: Callable[[], Answer], then: Callable[[Answer], object]
    ) -> None:
        """`job` must pickle. `then` gets its answer, in this call or in a later `update`."""
        self.cancel()
        self.notice, self._due = notice, (job, then)
        self.update()

    def update(self) -> None:
        if self._due is None:
            return
        (job, then), worker = self._due, self._worker
        worker.want(job)
        if worker.answered is job:
            answer, error = worker.answer, worker.error
            self.cancel()
            if error:
                raise BioenvError(error)
            then(answer)

    def cancel(self) -> None:
        """The worker ends too, and gives back the memory that a large file took."""
        self.notice, self._due = "", None
        self._worker.forget()
        self._worker.close()
