"""Slow work, done by a second Python in a Web Worker. The pickles never leave the page."""

import pickle
from collections.abc import Callable
from itertools import count

import bioenv
from bioenv.language import current_language, set_language
from bioenv.play.host.worker import Worker, attempt
from bioenv.web.browser.memory import settle
from bioenv.web.browser.page import Buffer, Page


def warm_up() -> None:
    """Load the network while the player reaches for the first cell."""
    labels = bioenv.draw_task(0).labels
    bioenv.make_agent("mlp").fit(labels.X, labels.y)
    settle()


def answer(request: Buffer) -> bytes:
    """This runs in the Web Worker."""
    language, job, question = pickle.loads(request.to_bytes())
    set_language(language)
    return pickle.dumps(attempt(job, question))


class Post:
    """The questions that are out with the one Web Worker, and its replies."""

    def __init__(self, page: Page) -> None:
        self.failed = False  # the page then does the work itself
        self.replies: dict[int, bytes | None] = {}
        self._page, self._tickets = page, count()

    def send(self, request: bytes) -> int:
        ticket = next(self._tickets)
        self.replies[ticket] = None
        self._page.ask(ticket, request)
        return ticket

    def deliver(self, ticket: int, reply: bytes) -> None:
        if ticket in self.replies:
            self.replies[ticket] = reply


class PageWorker[Question, Answer](Worker[Question, Answer]):
    def __init__(self, job: Callable[[Question], Answer], post: Post) -> None:
        super().__init__(job)
        self._post, self._ticket = post, -1

    def close(self) -> None:
        super().close()
        self._post.replies.pop(self._ticket, None)

    def _send(self, question: Question) -> None:
        if not self._post.failed:
            self._ticket = self._post.send(pickle.dumps((current_language(), self._job, question)))

    def _receive(self, patience: float) -> tuple[Answer | None, str] | None:
        if reply := self._post.replies.get(self._ticket):
            del self._post.replies[self._ticket]
            return pickle.loads(reply)
        assert self._asked is not None
        return attempt(self._job, self._asked) if self._post.failed else None
