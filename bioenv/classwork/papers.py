"""What a class hands in, and finding the results in a text."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice, pairwise

from bioenv.classwork.codes import DASH, MAX_TEXT
from bioenv.classwork.results import START, read_result
from bioenv.errors import BioenvError
from bioenv.language import tr

MAX_PAPERS = 5000
MAX_BYTES = 20 * 2**20  # of a file, or of pasted text
MAX_DETAIL = 200  # characters kept of a form's answer, or of what introduces a result
_PIECE_OF_A_CODE = re.compile(r"[A-Z2-7]{40}")
_ANY_START = re.compile(rf"(?:RESULT|TASK)[0-9]{{1,3}}{DASH}", re.IGNORECASE)
_CLOCK = re.compile(r"[0-9]:[0-5][0-9]")
_IN_A_FIELD = re.compile(r'[\t,;]"?RESULT')


@dataclass(frozen=True)
class Paper:
    """One thing that was handed in."""

    place: str  # its file, row or line
    code: str = ""  # and whatever follows it
    details: Mapping[str, str] = field(default_factory=dict)  # such as who sent it, and when
    trouble: str = ""  # why its file could not be read


def papers_in_text(text: str) -> list[Paper]:
    if len(text) > MAX_BYTES:
        raise _too_many()
    return limited(_papers_by_line(text))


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
    return [
        text[start : min(end, start + MAX_TEXT)] for start, end in pairwise([*starts, len(text)])
    ]


def _papers_by_line(text: str) -> Iterator[Paper]:
    """A paper for each result, and one without a code where a result is missing.

    In a column pasted from a spreadsheet, every line below the title should hold a result. In
    mails and chats, a result is known to be missing only where a code has lost its start.
    """
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    codes, lines = codes_in(text), text.split("\n")
    filled = sum(map(bool, map(str.strip, lines)))
    is_chat = bool(_CLOCK.search(text)) and not _IN_A_FIELD.search(text)
    is_column = not is_chat and 3 * len(codes) >= filled and not any(map(_is_wrapped, codes))
    coming, last_with_code = iter(codes), -1
    for number, (above, line) in enumerate(pairwise(["", *lines]), 1):
        is_new_message = is_chat and _CLOCK.search(line)
        if _ANY_START.search(line):
            own = list(islice(coming, len(START.findall(line)))) or [""] * is_column
        elif not (is_column or is_new_message) and last_with_code == number - 1:
            last_with_code += bool(line.strip("> \t"))  # a long code may go on for several lines
            continue
        elif _PIECE_OF_A_CODE.search(line) or (is_column and number > 1 and line.strip()):
            own = [""]
        else:
            continue
        last_with_code = number
        # Some chats put the sender and the time on a line of their own.
        before = _without_code(line) or (_without_code(above) if _CLOCK.search(above) else "")
        details = {tr("Text before the result"): before} if before else {}
        yield from (Paper(tr("line {number}", number=number), code, details) for code in own)


def _without_code(line: str) -> str:
    start = _ANY_START.search(line) or _PIECE_OF_A_CODE.search(line)
    words = line[: start.start() if start else None][:MAX_DETAIL]
    is_rtf = "\\" in words
    return "" if is_rtf else " ".join(words.split()).strip("> :")


def _is_wrapped(code: str) -> bool:
    return not _is_whole(code.partition("\n")[0]) and _is_whole(code)


def _is_whole(code: str) -> bool:
    try:
        read_result(code)
    except BioenvError:
        return False
    return True
