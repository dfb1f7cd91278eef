"""Slow work, such as learning, kept out of the frame."""

import time
from collections.abc import Callable

from bioenv.errors import BioenvError


class Worker[Question, Answer]:
    """Answers the latest question, and skips those that were overtaken while it was busy.

    This one answers on the spot, which makes a recording repeatable. Subclasses send the question
    elsewhere, so the job must be a module's function, and questions and answers must pickle.
    """

    def __init__(self, job: Callable[[Question], Answer]) -> None:
        self._job = job
        self._asked: Question | None = None
        self._asked_at = 0.0
        self.answered: Question | None = None  # the question that `answer` or `error` belongs to
        self.answer: Answer | None = None
        self.error = ""

    @property
    def busy_seconds(self) -> float:
        return 0.0 if self._asked is None else time.monotonic() - self._asked_at

    def want(self, question: Question, patience: float = 0) -> None:
        """Call this each frame. It waits at most `patience` seconds, for a new question only."""
        self._collect(0)
        if self._asked is None and question != self.answered:
            self._asked, self._asked_at = question, time.monotonic()
            self._send(question)
            self._collect(patience)

    def forget(self) -> None:
        """Drop the answer, and the work in hand."""
        if self._asked is not None:
            self.close()
        self.answered, self.answer, self.error = None, None, ""

    def close(self) -> None:
        """Stop working. The next question starts it again."""
        self._asked = None

    def _collect(self, patience: float) -> None:
        if self._asked is not None and (reply := self._receive(patience)):
            self.answered, self._asked = self._asked, None
            self.answer, self.error = reply

    def _send(self, question: Question) -> None:
        self._reply = attempt(self._job, question)

    def _receive(self, patience: float) -> tuple[Answer | None, str] | None:
        return self._reply


def attempt[Question, Answer](
    job: Callable[[Question], Answer], question: Question
) -> tuple[Answer | None, str]:
    """The answer, or else what went wrong."""
    try:
        return job(question), ""
    except BioenvError as error:
        return None, str(error)
    except Exception as error:  # a user's agent may raise anything
        return None, f"{type(error).__name__}: {error}"
