"""Names as people type them."""

import functools
import os
import re
import shlex
import unicodedata
from collections.abc import Iterable, Sequence

from bioenv.errors import BioenvError, quote, suggest

# A sign, a point or a gap that belongs to a number stays: -1 is not 1, and 1.5 is not 15.
_IGNORED = re.compile(
    r"[-.](?!\d)|(?<!\d)[\s_:]|[\s_:](?!\d)|['\"\u200b\ufeff\u0301\u0308]|(?<=[^\W\d])[-.]"
)


@functools.lru_cache(maxsize=4096)
def plain(name: str) -> str:
    """A name without its case, spacing, accents and punctuation, in American spelling."""
    letters = unicodedata.normalize("NFD", name.casefold().strip())
    return _IGNORED.sub("", letters).replace("colour", "color") or letters


def spoken(name: str) -> str:
    return name.replace("_", " ").replace("color", "colour")


def find_name(word: str, names: Sequence[str]) -> int | None:
    """Which of `names` a person meant by `word`, if any. The exact spelling goes first."""
    if word in names:
        return names.index(word)
    key = plain(word)
    return next((index for index, name in enumerate(names) if plain(name) == key), None)


def name_index(word: str, names: Sequence[str], what: str) -> int:
    index = find_name(word, names)
    if index is None:
        raise BioenvError(f"unknown {what} {quote(word)}. {suggest(word, names)}")
    return index


def command_line(arguments: Iterable[object], windows: bool = os.name == "nt") -> str:
    """A command that can be pasted into this system's shell."""
    words = [str(argument) for argument in arguments]
    return " ".join(map(_quote_for_cmd, words)) if windows else shlex.join(words)


def _quote_for_cmd(word: str) -> str:
    """`subprocess.list2cmdline` leaves bare the signs that cmd.exe acts on, such as > and |."""
    if re.fullmatch(r"[\w@+:./\\-]+", word):
        return word
    escaped = re.sub(r'(\\*)("|$)', lambda found: 2 * found[1] + 2 * found[2], word)
    return '"' + re.sub(r"(\\*)%", r'\1\1"^%"', escaped) + '"'
