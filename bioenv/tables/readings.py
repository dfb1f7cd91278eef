"""Rows of text from a table as people save it: CSV, TSV, ARFF or an xlsx workbook."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import islice

import numpy as np

from bioenv.errors import BioenvError
from bioenv.language import tr
from bioenv.tables import arff
from bioenv.tables.problems import refusal
from bioenv.tables.sources import Source, contents_of, name_of

MAX_ROWS = 5_000_000
MAX_COLUMNS = 1000
MAX_LINE_BYTES = 2 * 2**20
MAX_UNPACKED = 400 * 2**20
MAX_UNPACKED_STRINGS = 32 * 2**20  # all of a workbook but its sheets, which is held in memory
HEAD_ROWS = 300
SEPARATORS = "\t;|, "  # the earlier wins a tie, since the later are common inside fields
# One code page only: a table's few accents cannot tell Windows' western one from any other.
ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_JSON = re.compile(rb'(\[\s*)?\{\s*"')
_OLD_OR_LOCKED_WORKBOOK = b"\xd0\xcf\x11\xe0"

Row = tuple[int, list[str]]  # with its number, from 1
Rows = Iterator[Row]


@dataclass(frozen=True)
class Text:
    contents: bytes = field(repr=False)
    encoding: str
    separator: str


@dataclass(frozen=True)
class Reading:
    """One way to read a file: a sheet of a workbook, or text split at one separator."""

    name: str
    rows: Callable[[], Rows]
    sheet: str | None = None
    text: Text | None = None
    declared: tuple[arff.Declaration, ...] = ()

    @cached_property
    def head(self) -> list[Row]:
        """The first rows that hold something. Text split the wrong way may break off early."""
        rows: list[Row] = []
        with suppress(BioenvError):
            for number, row in islice((row for row in self.rows() if any(row[1])), HEAD_ROWS):
                if any(fields := [*map(str.strip, row)]):
                    rows.append((number, fields))
        return rows

    @property
    def notes(self) -> tuple[str, ...]:
        if self.text is None or self.text.encoding != "Windows-1252":
            return ()
        return (tr('The text is not Unicode. If letters look wrong, save it as "CSV UTF-8".'),)

    def check_head(self) -> None:
        """Raise whatever made `head` break off."""
        for _ in islice(self.rows(), HEAD_ROWS):
            pass


def readings(source: Source, max_rows: int = MAX_ROWS) -> list[Reading]:
    """Every way to read the file. The caller knows the right one by what it looks for."""
    name, contents = name_of(source), contents_of(source)
    if contents.startswith(b"PK\x03\x04"):
        return _sheets(name, contents)
    _check_lines(name, contents, max_rows)
    import chardet

    # A lone accent may stand anywhere, but where there is none, the start tells all.
    n_bytes = 2**14 if contents.isascii() else len(contents)
    encoding = chardet.detect(contents, include_encodings=ENCODINGS, max_bytes=n_bytes)["encoding"]
    if encoding is None or contents.startswith(_OLD_OR_LOCKED_WORKBOOK):
        raise refusal(name, tr("neither text nor an xlsx workbook. Save it as CSV or xlsx."))
    lines = partial(_lines, contents, encoding)
    if declared := arff.declarations(name, lines()):
        rows = partial(arff.rows, name, declared=declared)
        return [Reading(name, lambda: _limited(name, rows(lines())), declared=declared)]
    start = contents[:MAX_LINE_BYTES] + b","
    texts = [Text(contents, encoding, mark) for mark in SEPARATORS if ord(mark) in start]
    return [Reading(name, partial(_text_rows, name, text), text=text) for text in texts]


def plainest(candidates: list[Reading]) -> Reading:
    """The reading whose faults are told when none has a table: by commas, or of the first sheet."""
    return max(candidates, key=lambda way: way.text.separator == "," if way.text else any(way.head))


def too_many_rows(name: str, limit: int) -> BioenvError:
    return refusal(name, tr("more rows than the limit of {limit}", limit=f"{limit:,}"))


def _check_lines(name: str, contents: bytes, max_rows: int) -> None:
    """Refuse too many lines, or too long a one, without the cost of splitting them."""
    # Lines may be blank or lie within a field, so the exact count comes later.
    pieces = np.array_split(np.frombuffer(contents, np.uint8), 1 + len(contents) // 2**18)
    if sum(np.count_nonzero(piece == ord("\n")) for piece in pieces) > MAX_ROWS:
        raise too_many_rows(name, max_rows)
    for start in range(0, len(contents) - MAX_LINE_BYTES, MAX_LINE_BYTES):
        if all(contents.find(end, start, start + MAX_LINE_BYTES + 1) < 0 for end in b"\n\r"):
            raise refusal(name, tr("a line is longer than {size} MB", size=MAX_LINE_BYTES >> 20))


def _limited(name: str, rows: Rows) -> Rows:
    for number, row in rows:
        if number > MAX_ROWS:
            raise too_many_rows(name, MAX_ROWS)
        if len(row) > MAX_COLUMNS:
            if any(row[MAX_COLUMNS:]):
                cause = tr("more columns than the limit of {limit}", limit=f"{MAX_COLUMNS:,}")
                raise refusal(name, cause, number)
            del row[MAX_COLUMNS:]
        yield number, row


def _lines(contents: bytes, encoding: str) -> io.TextIOWrapper:
    return io.TextIOWrapper(io.BytesIO(contents), encoding, errors="replace", newline="")


def _text_rows(name: str, text: Text) -> Rows:
    lines = _lines(text.contents, text.encoding)
    # Strict, or a quote that is never closed would swallow the rows below it.
    reader = csv.reader(lines, delimiter=text.separator, skipinitialspace=True, strict=True)
    try:
        yield from _limited(name, enumerate(reader, 1))
    except csv.Error as error:
        if _JSON.match(text.contents):
            cause = tr("this is JSON, such as a saved agent, and not a table.")
            raise refusal(name, cause) from error
        raise BioenvError(
            tr(
                "{file}, line {line}: cannot be split into fields. "
                "Look for a stray quote on or above it.",
                file=name,
                line=reader.line_num,
            )
        ) from error


def _not_a_workbook(name: str, error: Exception) -> BioenvError:
    if isinstance(error, BioenvError):
        return error
    cause = tr("damaged, or not an xlsx workbook ({error}). Save it as CSV or xlsx.", error=error)
    return refusal(name, cause)


def _check_unpacked_size(name: str, contents: bytes) -> None:
    members = zipfile.ZipFile(io.BytesIO(contents)).infolist()
    xml = [m for m in members if m.filename.endswith(".xml") and "worksheets/" not in m.filename]
    for parts, limit in ((members, MAX_UNPACKED), (xml, MAX_UNPACKED_STRINGS)):
        if sum(part.file_size for part in parts) > limit:
            cause = tr("unpacks to more than {size} MB. Save it as CSV.", size=limit >> 20)
            raise refusal(name, cause)


def _sheets(name: str, contents: bytes) -> list[Reading]:
    import openpyxl

    def rows(sheet: openpyxl.worksheet._read_only.ReadOnlyWorksheet) -> Rows:
        sheet.reset_dimensions()  # some programs state a wrong size
        try:
            texts = (
                ["" if value is None else str(value) for value in row]
                for row in sheet.iter_rows(values_only=True)
            )
            yield from _limited(name, enumerate(texts, 1))
        except Exception as error:  # openpyxl has no one type for a damaged file
            raise _not_a_workbook(name, error) from error

    try:
        _check_unpacked_size(name, contents)
        with warnings.catch_warnings(action="ignore"):  # about styles, which do not matter here
            workbook = openpyxl.load_workbook(io.BytesIO(contents), read_only=True, data_only=True)
        if not workbook.worksheets:
            raise ValueError("no sheet")
        return [Reading(name, partial(rows, sheet), sheet.title) for sheet in workbook.worksheets]
    except Exception as error:
        raise _not_a_workbook(name, error) from error
