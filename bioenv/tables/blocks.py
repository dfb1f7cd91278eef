"""Splitting the rows under a header into columns, a block of rows at a time."""

import re
from array import array
from itertools import chain, islice, repeat, zip_longest

import numpy as np

from bioenv.jit import IN_BROWSER
from bioenv.tables.columns import Column, ColumnBuilder
from bioenv.tables.readings import Reading, Text, too_many_rows
from bioenv.world import Ints

BLOCK_ROWS = 2000
LARGE_BYTES = 4 * 2**20  # the csv module reads less in the time that Numba takes to load
# In these encodings, a byte that looks like a separator or a quote always is one.
_LIKE_ASCII = re.compile(r"ascii|utf-8(-sig)?|(windows-|cp)125\d|iso-?8859-\d+", re.IGNORECASE)


def read_columns(
    reading: Reading, below: int, width: int, max_rows: int, *, figures: bool = False
) -> tuple[Ints, list[Column]]:
    """The rows below row number `below`: their numbers, and `width` or more columns.

    With `figures`, columns of measurements may come as `Column.figures`, and lose their text.
    """
    most = max_rows + BLOCK_ROWS  # some rows may yet prove to be comments or totals
    found = None
    if reading.text and _is_worth_compiling(reading.text):
        from bioenv.tables.split import split_columns

        found = split_columns(reading.text, reading.head if figures else [], below, width, most)
    numbers, columns = found or _split_rows(reading, below, width, most)
    if len(numbers) > most:
        raise too_many_rows(reading.name, max_rows)
    return numbers, columns


def _is_worth_compiling(text: Text) -> bool:
    is_large = len(text.contents) > LARGE_BYTES and not IN_BROWSER
    is_usual = text.separator != " " and _LIKE_ASCII.fullmatch(text.encoding) is not None
    return is_large and is_usual and b"\0" not in text.contents


def _split_rows(reading: Reading, below: int, width: int, most: int) -> tuple[Ints, list[Column]]:
    """It stops soon after `most` rows."""
    rows = (row for row in reading.rows() if row[0] > below and any(row[1]))
    builders, numbers = [ColumnBuilder() for _ in range(width)], array("i")
    while len(numbers) <= most and (block := list(islice(rows, BLOCK_ROWS))):
        block_numbers, fields = zip(*block, strict=True)
        pieces = list(zip_longest(*fields, fillvalue=""))
        while len(builders) < len(pieces):
            builders.append(ColumnBuilder())
            builders[-1].add(("",) * len(numbers))
        for builder, piece in zip(
            builders, chain(pieces, repeat(("",) * len(block))), strict=False
        ):
            builder.add(piece)
        numbers.extend(block_numbers)
    builders.reverse()  # so that each is let go as soon as its column is made
    return np.array(numbers), [builders.pop().column() for _ in range(len(builders))]
