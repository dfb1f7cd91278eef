"""The host that is a web page."""

import json
import time
from collections.abc import Callable, Sequence
from urllib.parse import urlsplit

from bioenv.drawing.geometry import Rect, Vec
from bioenv.play.host import Control, Host, TextField, Worker
from bioenv.play.host.interface import NOWHERE
from bioenv.web.browser.jobs import PageWorker, Post
from bioenv.web.browser.page import Page
from bioenv.web.browser.storage import LocalStorage

MOVE_PAUSE = 0.25  # seconds between updates of controls that have only moved
ONLY_HERE = ("localhost", "127.0.0.1", "::1")  # a link to these works on no other device


class BrowserHost(Host):
    in_browser = True

    def __init__(self, page: Page, language: str, agents: list[str], size: Vec) -> None:
        super().__init__(LocalStorage(page))
        self.language, self.size, self.post = language, size, Post(page)
        self._page, self._agents = page, agents
        self.field_shown: object = None
        self._controls: list[Control] = []
        self._outline: object = None
        self._exposed_at = 0.0

    def agents(self) -> list[str]:
        return self._agents

    def worker[Question, Answer](
        self, job: Callable[[Question], Answer]
    ) -> Worker[Question, Answer]:
        return PageWorker(job, self.post)

    def edit(self, field: TextField | None, box: Rect = NOWHERE) -> None:
        super().edit(field, box)
        shown = field and (field, field.text, field.label, box)
        if shown == self.field_shown:
            return
        self.field_shown = shown
        if field is None:
            self._page.hideField()
        else:
            state = field.text, field.label, field.caret, field.anchor, field.multiline, box
            self._page.showField(json.dumps(state, default=float))

    def expose(self, controls: Sequence[Control], focused: str | None = None) -> None:
        outline, now = ([control[:2] for control in controls], focused), time.monotonic()
        moved = now - self._exposed_at > MOVE_PAUSE and list(controls) != self._controls
        if moved or outline != self._outline:
            self._controls, self._outline, self._exposed_at = list(controls), outline, now
            self._page.expose(json.dumps([self._controls, focused], default=float))

    def open_file(self, suffixes: Sequence[str] = ()) -> None:
        self._page.openFile(",".join(suffixes))

    def save_file(self, name: str, data: bytes) -> None:
        self._page.saveFile(name, data)

    def copy(self, text: str) -> None:
        self._page.copyText(text)

    def link(self, code: str) -> str:
        address = self._page.address()
        return code if urlsplit(address).hostname in ONLY_HERE else f"{address}#{code}"

    def toggle_full_screen(self) -> None:
        self._page.toggleFullScreen()

    def announce(self, text: str) -> None:
        self._page.announce(text)

    def set_language(self, code: str) -> None:
        self._page.setLanguage(code)
