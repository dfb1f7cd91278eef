"""Reads rule text from left to right: keywords, numbers and a world's own names."""

import json
import re
from collections.abc import Callable
from typing import TypeVar

from bioenv.errors import BioenvError, quote
from bioenv.language import tr
from bioenv.rules.names import PHRASES, TOKEN
from bioenv.words import plain

Found = TypeVar("Found")

MAX_NAME_TOKENS = 12  # a longer name needs quotes


def _keys(text: str) -> tuple[str, ...]:
    return tuple(plain(token) for token in TOKEN.findall(text))


_SPELLINGS = {
    keyword: sorted(map(_keys, spellings.split(", ")), key=len, reverse=True)
    for keyword, spellings in PHRASES.items()
}
_ENDS_NAME = {keys[0] for k in PHRASES.keys() - {"the"} for keys in _SPELLINGS[k] if len(keys) == 1}


class Scanner:
    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens = list(TOKEN.finditer(text))
        self.keys = tuple(t[0] if t[0].startswith('"') else plain(t[0]) for t in self.tokens)
        self.place = 0

    @property
    def at_end(self) -> bool:
        return self.place == len(self.tokens)

    @property
    def at_new_line(self) -> bool:
        if self.place == 0 or self.at_end:
            return False
        return (
            "\n" in self.text[self.tokens[self.place - 1].end() : self.tokens[self.place].start()]
        )

    def span(self, start: int, stop: int) -> str:
        """The text from one token up to another."""
        if start >= min(stop, len(self.tokens)):
            return ""
        return self.text[self.tokens[start].start() : self.tokens[:stop][-1].end()]

    def accept(self, *keywords: str) -> str:
        """Pass the longest way to type one of the keywords or signs, and return which it was."""
        matches = [
            (len(keys), keyword)
            for keyword in keywords
            for keys in _SPELLINGS.get(keyword, [(keyword,)])
            if self.keys[self.place : self.place + len(keys)] == keys
        ]
        length, keyword = max(matches, key=lambda match: match[0], default=(0, ""))
        self.place += length
        return keyword

    def expect(self, sign: str) -> None:
        if not self.accept(sign):
            raise self.unexpected(repr(sign))

    def unexpected(self, wanted: str) -> BioenvError:
        if self.at_end or self.keys[self.place] == ";":
            return BioenvError(tr("expected {wanted}, but the clause ends", wanted=wanted))
        found = quote(self.tokens[self.place][0])
        return BioenvError(tr("expected {wanted}, but found {found}", wanted=wanted, found=found))

    def number(self) -> float | None:
        if self.at_end or not re.fullmatch(r"-?[0-9][-+.eE0-9]*", self.tokens[self.place][0]):
            return None
        try:
            number = float(self.tokens[self.place][0])
        except ValueError:
            return None
        self.place += 1
        return number

    def name(self, find: Callable[[str], Found | None]) -> Found | None:
        """Pass the longest run of tokens that `find` knows, with any article before it."""
        start = self.place
        found = self._longest(find)
        if found is None and self.accept("the"):
            found = self._longest(find)
        if found is None:
            self.place = start
        return found

    def _longest(self, find: Callable[[str], Found | None]) -> Found | None:
        if not self.at_end and len(self.keys[self.place]) > 1 and self.keys[self.place][0] == '"':
            self.place += 1
            return find(self._unquoted(self.place - 1))
        stop = self.place
        while stop < min(len(self.keys), self.place + MAX_NAME_TOKENS) and not (
            self.keys[stop][0] in '";,|' and stop > self.place
        ):
            stop += 1
        for end in range(stop, self.place, -1):
            words = self.text[self.tokens[self.place].start() : self.tokens[end - 1].end()]
            # `plain` drops these signs, but after a name they belong to what follows.
            if (end == self.place + 1 or words[-1] not in "-.:") and "\n" not in words:
                found = find(words)
                if found is not None:
                    self.place = end
                    return found
        return None

    def _unquoted(self, place: int) -> str:
        try:
            return str(json.loads(self.tokens[place][0]))
        except ValueError:
            return self.tokens[place][0][1:-1]

    def unknown_name(self) -> str:
        """The words ahead that were meant as a name, for a message."""
        if not self.at_end and self.keys[self.place].startswith('"'):
            return self._unquoted(self.place)
        stop = self.place
        while stop < len(self.keys) and re.match(r"\w", self.keys[stop]):
            if self.keys[stop] in _ENDS_NAME:
                break
            stop += 1
        return self.span(self.place, stop)
