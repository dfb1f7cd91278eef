"""Finding the results in what a class hands in: pasted text, a form's table, or a folder."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice, pairwise
from pathlib import Path
from typing import TypeVar

from bioenv.classwork.assignment import is_assignment_file
from bioenv.classwork.results import START, read_result
from bioenv.errors import BioenvError
from bioenv.files import read_bytes
from bioenv.language import tr
from bioenv.tables.readings import Reading, readings

MAX_PAPERS = 5000
MAX_BYTES = 20 * 2**20  # of a file, or of pasted text
MAX_DETAILS, MAX_DETAIL = 20, 200  # a form's other columns, and the characters kept of each
TABLES = (".csv", ".tsv", ".xlsx")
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
    found = _limited(_codes_by_line(text))
    return [Paper(tr("line {number}", number=number), code) for number, code in found]


def papers_in_file(name: str, contents: bytes) -> list[Paper]:
    """A table gives a paper for each row. Any other file gives at least one."""
    ways = readings((name, contents)) if contents.strip() else []
    text = ways[0].text if ways else None
    papers: list[Paper] = []
    if text is None:
        papers = _limited(paper for sheet in ways for paper in _papers_by_row(name, sheet))
    elif name.lower().endswith(TABLES):
        try:
            papers = _limited(_papers_by_row(name, max(ways, key=_fit)))
        except BioenvError:  # such as a stray quote; the lines still hold the codes
            papers = []
    if text and not papers:
        found = _limited(_codes_by_line(contents.decode(text.encoding, errors="replace")))
        places = (tr("{file}, line {number}", file=name, number=number) for number, _ in found)
        codes = [code for _, code in found]
        papers = list(map(Paper, places if len(found) > 1 else [name], codes))
    return papers or [Paper(name)]


def papers_in_folder(folder: Path, skipped: Collection[Path] = ()) -> list[Paper]:
    """Those of every file in the folder or below it. A bad file is a paper with trouble."""

    def papers() -> Iterator[Paper]:
        for path in sorted(_limited(folder.rglob("*"))):
            name = path.relative_to(folder)
            hidden = any(part.startswith((".", "~$")) for part in name.parts)
            if path.is_file() and not hidden and path.resolve() not in skipped:
                shown = name.as_posix().encode(errors="replace").decode()
                try:
                    if not is_assignment_file(contents := read_bytes(path, MAX_BYTES)):
                        yield from papers_in_file(shown, contents)
                except BioenvError as error:
                    yield Paper(shown, trouble=str(error).encode(errors="replace").decode())

    return _limited(papers())


def _limited(items: Iterable[Item]) -> list[Item]:
    some = list(islice(items, MAX_PAPERS + 1))
    if len(some) > MAX_PAPERS:
        raise _too_many()
    return some


def _too_many() -> BioenvError:
    return BioenvError(tr("Mark at most {count} results at a time.", count=MAX_PAPERS))


def _codes(text: str) -> list[str]:
    """The text, cut in front of each result."""
    starts = [match.start() for match in _limited(START.finditer(text))]
    return [text[start:end] for start, end in pairwise([*starts, len(text)])]


def _codes_by_line(text: str) -> Iterator[tuple[int, str]]:
    """Each result with its line's number, and an empty text for each line that lacks its own.

    Those are the lines with a piece of a code, and in a pasted column all lines but the title.
    """
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    codes = _codes(text)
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


def _fit(reading: Reading) -> tuple[int, int]:
    """The right separator starts a field with each result, and splits the rows alike."""
    rows = [fields for _, fields in reading.head]
    starts = sum(bool(START.match(text)) for fields in rows for text in fields)
    return starts, sum(len(fields) == len(rows[-1]) > 1 for fields in rows)


def _papers_by_row(name: str, reading: Reading) -> Iterator[Paper]:
    rows = _limited(row for row in reading.rows() if any(map(str.strip, row[1])))
    first = next((i for i, (_, texts) in enumerate(rows) if any(map(START.search, texts))), None)
    if first is None:
        return
    # The header is the fullest row above the first result. A title may stand over it.
    top = max(range(first), key=lambda i: sum(map(bool, rows[i][1])), default=-1)
    titles = [title.strip()[:MAX_DETAIL] for title in rows[top][1]] if first else []
    file = f"{name}, {reading.sheet}" if reading.sheet else name
    for number, texts in rows[top + 1 :]:
        place = tr("{file}, row {number}", file=file, number=number)
        answers = zip(titles[:MAX_DETAILS], texts, strict=False)
        details = {t: a.strip()[:MAX_DETAIL] for t, a in answers if a and not START.search(a)}
        for code in [code for text in texts for code in _codes(text)] or [""]:
            yield Paper(place, code, details)
