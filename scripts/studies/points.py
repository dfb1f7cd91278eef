"""A table of x and y as people save it, with a decimal point or a decimal comma."""

import re
from collections.abc import Iterable
from itertools import dropwhile

import numpy as np

from bioenv.errors import BioenvError, quote
from bioenv.files import PathLike
from bioenv.tables.readings import Reading, readings
from bioenv.world import Floats

NUMBER = re.compile(r"[+-]?([0-9]+([.,][0-9]+|\.)?|\.[0-9]+)([eE][+-]?[0-9]+)?")
MAYBE_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2},[0-9]{3}")
LARGEST = 1e50  # its square, and a few steps of divergence, still fit a float

Rows = list[tuple[int, list[str]]]


def read_points(path: PathLike) -> tuple[Floats, Floats]:
    """The two columns. Rows above them that hold no number are a title or a header."""
    rows = _best_rows(path)
    rows = list(dropwhile(lambda row: not any(map(NUMBER.fullmatch, row[1])), rows))
    for number, fields in rows:
        if not _is_point(fields):
            raise BioenvError(f"{path}, row {number}: expected two numbers, not {quote(fields)}")
    texts = [field for _, fields in rows for field in fields]
    commas = [text for text in texts if "," in text]
    has_points = any("." in text for text in texts)
    if commas and (has_points or all(map(MAYBE_THOUSANDS.fullmatch, commas))):
        raise BioenvError(
            f"{path}: the comma in {quote(commas[0])} may mark decimals or thousands. "
            "Save the numbers with decimal points, and no thousands separator."
        )
    values = np.array([float(text.replace(",", ".")) for text in texts]).reshape(-1, 2)
    if np.abs(values).max() > LARGEST:
        raise BioenvError(f"{path}: numbers must lie within ±{LARGEST:g}")
    if np.ptp(values[:, 0]) == 0:
        raise BioenvError(f"{path}: a line needs points at two or more different x")
    return values[:, 0], values[:, 1]


def _is_point(fields: list[str]) -> bool:
    return len(fields) == 2 and all(map(NUMBER.fullmatch, fields))


def _filled(reading: Reading) -> Iterable[tuple[int, list[str]]]:
    for number, row in reading.rows():
        if fields := [text.replace("\N{MINUS SIGN}", "-") for text in map(str.strip, row) if text]:
            yield number, fields


def _best_rows(path: PathLike) -> Rows:
    """The rows of the separator or sheet that shows the most points."""
    best: Rows = []
    most, failure = 0, BioenvError(f"{path}: found no row of exactly two numbers, x and y")
    for reading in readings(path):
        try:
            rows = list(_filled(reading))
        except BioenvError as error:  # quotes that are wrong for one separator may suit another
            if reading.sheet is not None:
                raise
            failure = error
            continue
        points = sum(_is_point(fields) for _, fields in rows)
        if points and most and reading.sheet is not None:
            raise BioenvError(f"{path}: several sheets hold points. Keep only one.")
        if points > most:
            best, most = rows, points
    if not most:
        raise failure
    return best
