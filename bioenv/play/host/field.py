"""Text that is being typed. The host edits it and the game draws it."""

import re
from dataclasses import dataclass

_WORD_BEFORE, _WORD_AFTER = re.compile(r"\S*\s*\Z"), re.compile(r"\s*\S*")
_LONGEST_WORD = 200


@dataclass(eq=False)
class TextField:
    text: str = ""
    label: str = ""  # for screen readers
    caret: int = -1  # by default at the end
    anchor: int = -1  # the selection's other end
    limit: int = 400
    multiline: bool = False

    def __post_init__(self) -> None:
        self.caret = len(self.text) if self.caret < 0 else self.caret
        self.anchor = self.caret if self.anchor < 0 else self.anchor

    @property
    def selection(self) -> tuple[int, int]:
        return min(self.anchor, self.caret), max(self.anchor, self.caret)

    def set(self, text: str, selected: bool = False) -> None:
        self.text, self.caret, self.anchor = text, len(text), 0 if selected else len(text)

    def insert(self, typed: str) -> bool:
        """In place of the selection. Returns False, and changes nothing, if it would not fit."""
        start, end = self.selection
        typed = typed.replace("\r\n", "\n")
        if len(self.text) - (end - start) + len(typed) > self.limit:
            return False
        kept = "\n\t" if self.multiline else ""
        typed = "".join(c if c.isprintable() or c in kept else " " for c in typed)
        self.text = self.text[:start] + typed + self.text[end:]
        self.caret = self.anchor = start + len(typed)
        return True

    def press(self, key: str) -> None:
        """Move, select or erase. A browser does this by itself."""
        *held, name = key.split("+")
        start, end = self.selection
        if key == "ctrl+a":
            self.set(self.text, selected=True)
        elif name in ("backspace", "delete"):
            if start == end:
                self.caret = self._beside(name == "delete", held)
            self.insert("")
        elif name in ("left", "right", "home", "end"):
            if name in ("home", "end"):
                self.caret = len(self.text) if name == "end" else 0
            elif start < end and "shift" not in held:
                self.caret = end if name == "right" else start
            else:
                self.caret = self._beside(name == "right", held)
            self.anchor = self.anchor if "shift" in held else self.caret

    def _beside(self, forwards: bool, held: list[str]) -> int:
        """The place one letter from the caret, or with Ctrl or Alt one word."""
        text, caret = self.text, self.caret
        if not {"ctrl", "alt"} & set(held):
            return min(caret + 1, len(text)) if forwards else max(caret - 1, 0)
        if forwards:
            word = _WORD_AFTER.match(text, caret)
        else:
            word = _WORD_BEFORE.search(text, max(caret - _LONGEST_WORD, 0), caret)
        assert word is not None
        return word.end() if forwards else word.start()
