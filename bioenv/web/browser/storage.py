"""Storage in the browser. What it refuses is kept in memory until the page closes."""

import json
from contextlib import suppress

from pyodide.ffi import JsException

from bioenv.language import tr
from bioenv.play.host.storage import Change, Storage
from bioenv.web.browser.page import Page


class LocalStorage(Storage):
    def __init__(self, page: Page) -> None:
        super().__init__()
        self._page = page

    def get(self, key: str) -> str | None:
        if key not in self._texts:
            with suppress(JsException):
                return self._page.read(key)
        return super().get(key)

    def update(self, key: str, change: Change) -> None:
        super().update(key, change)
        for waiting, text in list(self._texts.items()):
            with suppress(JsException):
                self._page.write(waiting, text)
                del self._texts[waiting]
        refused = tr("This browser is not keeping your work. It will be lost when the page closes.")
        self.trouble = refused if self._texts else ""

    def _stored_keys(self, prefix: str) -> set[str]:
        with suppress(JsException):
            return set(json.loads(self._page.names()))
        return set()
