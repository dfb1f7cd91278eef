"""Reads rule text from left to right: keywords, numbers and a world's own names."""

import functools
import json
import re
from collections.abc import Callable

from bioenv.errors import BioenvError, quote
from bioenv.language import tr
from bioenv.rules.names import PHRASES, TOKEN
from bioenv.words import plain

MAX_NAME_TOKENS = 12  # a longer name needs quotes


def _key(token: str) -> str:
    """The form in which tokens are compared. That of a name in quotes starts with a quote."""
    if token[0] in '"“':
        return '"' + token[1:]
    return plain(token.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'"))


def _spellings_by_first_key() -> dict[str, list[tuple[tuple[str, ...], str]]]:
    """Each way to type a keyword or a sign, with what it means. The longest come first."""
    pairs = [(typed, keyword) for keyword, ways in PHRASES.items() for typed in ways.split(", ")]
    pairs += [(sign, sign) for sign in ";.,()"]
    spellings = [(tuple(map(_key, TOKEN.findall(typed))), keyword) for typed, keyword in pairs]
    index: dict[str, list[tuple[tuple[str, ...], str]]] = {}
    for keys, keyword in sorted(spellings, key=lambda spelling: -len(spelling[0])):
        index.setdefault(keys[0], []).append((keys, keyword))
    return index


_SPELLINGS = _spellings_by_first_key()


class Scanner:
    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens = list(TOKEN.finditer(text))
        self.keys = tuple(_key(token[0]) for token in self.tokens)
        self.place = 0
        self._look_up = functools.cache(lambda find, words: find(words))  # the parser backtracks

    def key(self, offset: int = 0) -> str:
        """The next token, or one this far from it. Past the end it is empty."""
        return "".join(self.keys[self.place + offset : self.place + offset + 1])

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
        for keys, keyword in _SPELLINGS.get(self.key(), ()):
            if keyword in keywords and self.keys[self.place : self.place + len(keys)] == keys:
                self.place += len(keys)
                return keyword
        return ""

    def accept_after_comma(self, keyword: str) -> bool:
        """Pass the keyword, and a comma before it if there is one."""
        start = self.place
        self.accept(",")
        if not (found := self.accept(keyword)):
            self.place = start
        return bool(found)

    def attempt[Found](self, read: Callable[[], Found]) -> Found:
        """What `read` returns. If that is nothing, no token is used up."""
        start = self.place
        result = read()
        if result is None or result is False or result == "":
            self.place = start
        return result

    def ahead(self, read: Callable[[], object]) -> bool:
        """Whether `read` would find something here. No token is used up."""
        start, found = self.place, bool(read())
        self.place = start
        return found

    def expect(self, sign: str) -> None:
        if not self.accept(sign):
            raise self.unexpected(repr(sign))

    def unexpected(self, wanted: str) -> BioenvError:
        if self.key() in ("", ";"):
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

    def name[Found](self, find: Callable[[str], Found | None]) -> Found | None:
        """Pass the longest run of tokens that `find` knows, with any article before it."""
        found = self.attempt(lambda: self._longest(find))
        if found is None:
            found = self.attempt(lambda: self._longest(find) if self.accept("the") else None)
        return found

    def _longest[Found](self, find: Callable[[str], Found | None]) -> Found | None:
        if len(self.key()) > 1 and self.key()[0] == '"':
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
                found = self._look_up(find, words)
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
        if self.key().startswith('"'):
            return self._unquoted(self.place)
        stop = self.place
        while stop < len(self.keys) and re.match(r"\w", self.keys[stop]):
            spellings = _SPELLINGS.get(self.keys[stop], ())
            if any(len(keys) == 1 and keyword != "the" for keys, keyword in spellings):
                break
            stop += 1
        return self.span(self.place, stop)
