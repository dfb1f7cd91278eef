"""What a class hands in, and finding the results in a text."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice, pairwise

from bioenv.classwork.results import START, read_result
from bioenv.errors import BioenvError
from bioenv.language import tr

MAX_PAPERS = 5000
MAX_BYTES = 20 * 2**20  # of a file, or of pasted text
_PIECE_OF_A_CODE = re.compile(r"[A-Z2-7]{40}")
_ANY_START = re.compile(r"(?:RESULT|TASK)[0-9]{1,3}-", re.IGNORECASE)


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


def limited[Item](items: Iterable[Item]) -> list[Item]:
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
    """Each result with its line's number, and an empty text where a result is missing.

    In a column pasted from a spreadsheet, every line below the title should hold a result. In
    mails, a result is known to be missing only where a code has lost its start.
    """
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    codes, lines = codes_in(text), text.split("\n")
    filled = sum(map(bool, map(str.strip, lines)))
    is_column = 3 * len(codes) >= filled and not any(map(_is_wrapped, codes))
    coming, last_with_code = iter(codes), -1
    for number, line in enumerate(lines, 1):
        if _ANY_START.search(line):
            own = list(islice(coming, len(START.findall(line))))
            yield from ((number, code) for code in own or [""] * is_column)
            last_with_code = number
        elif not is_column and last_with_code == number - 1 and line.strip("> \t"):
            last_with_code = number  # a long code may go on for several lines
        elif _PIECE_OF_A_CODE.search(line) or (is_column and number > 1 and line.strip()):
            yield number, ""
            last_with_code = number


def _is_wrapped(code: str) -> bool:
    return not _is_whole(code.partition("\n")[0]) and _is_whole(code)


def _is_whole(code: str) -> bool:
    try:
        read_result(code)
    except BioenvError:
        return False
    return True
