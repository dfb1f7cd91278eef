"""What a class hands in, and finding the results in a text."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice, pairwise
from typing import TypeVar

from bioenv.classwork.results import START, read_result
from bioenv.errors import BioenvError
from bioenv.language import tr

MAX_PAPERS = 5000
MAX_BYTES = 20 * 2**20  # of a file, or of pasted text
_PIECE_OF_A_CODE = re.compile(r"[A-Z2-7]{40}")

Item = TypeVar("Item")


@dataclass(frozen=True)
class Paper:
    """One thing that was handed in."""

    place: str  # its file, row or line
    code: str = ""  # and whatever follows it
    details: Mapping[str, str] = field(default_factory=dict)  # the other answers in a form's row
    trouble: str = ""  # why its file could not be read


def papers_in_text(text: str) -> list[Paper]:
    if len(text) > MAX_BYTES:
        raise _too_many()
    found = limited(codes_by_line(text))
    return [Paper(tr("line {number}", number=number), code) for number, code in found]


def limited(items: Iterable[Item]) -> list[Item]:
    some = list(islice(items, MAX_PAPERS + 1))
    if len(some) > MAX_PAPERS:
        raise _too_many()
    return some


def _too_many() -> BioenvError:
    return BioenvError(tr("Mark at most {count} results at a time.", count=MAX_PAPERS))


def codes_in(text: str) -> list[str]:
    """The text, cut in front of each result."""
    starts = [match.start() for match in limited(START.finditer(text))]
    return [text[start:end] for start, end in pairwise([*starts, len(text)])]


def codes_by_line(text: str) -> Iterator[tuple[int, str]]:
    """Each result with its line's number, and an empty text for each line that lacks its own.

    Those are the lines with a piece of a code, and in a pasted column all lines but the title.
    """
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    codes = codes_in(text)
    is_column = 3 * len(codes) >= len(re.findall(r"\S[^\n]*", text))
    number = 1
    for place, piece in enumerate([text[: len(text) - sum(map(len, codes))], *codes]):
        lines = piece.split("\n")
        if place:
            yield number, piece
        if not (place and _is_whole(piece) and not _is_whole(lines[0])):  # unless a mail wrapped it
            last = len(lines) - (place < len(codes))  # where the next result stands
            for offset in range(1 if place else 0, last):
                unanswered = is_column and lines[offset].strip() and number + offset > 1
                if unanswered or _PIECE_OF_A_CODE.search(lines[offset]):
                    yield number + offset, ""
        number += len(lines) - 1


def _is_whole(code: str) -> bool:
    try:
        read_result(code)
    except BioenvError:
        return False
    return True
