"""Texts that outlast the game, by key. A key is a relative file name."""

from collections.abc import Callable

Change = Callable[[str | None], str | None]  # None stands for no text


class Storage:
    """This one is in memory. The window's is a folder, and the browser's is its local storage."""

    def __init__(self) -> None:
        self.trouble = ""  # why the last changes are not kept, as a sentence for the player
        self._texts: dict[str, str | None] = {}

    def get(self, key: str) -> str | None:
        return self._texts.get(key)

    def update(self, key: str, change: Change) -> None:
        """Change the text as it then stands, so that what another window wrote can be merged.

        `change` may be called more than once.
        """
        self._texts[key] = change(self.get(key))

    def put(self, key: str, text: str) -> None:
        self.update(key, lambda _: text)

    def delete(self, key: str) -> None:
        self.update(key, lambda _: None)

    def keys(self, prefix: str = "") -> list[str]:
        known = self._stored_keys(prefix) | set(self._texts)
        return sorted(
            k for k in known if k.startswith(prefix) and self._texts.get(k, "") is not None
        )

    def _stored_keys(self, prefix: str) -> set[str]:
        return set()

    def flush(self) -> None:
        """Wait until everything is kept, or `trouble` says why not."""

    def place(self, key: str) -> str:
        """Where a person can find the text, if anywhere."""
        return ""
