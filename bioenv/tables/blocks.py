"""Splitting the rows under a header into columns, a block of rows at a time."""

import re
from collections.abc import Iterator
from itertools import islice, zip_longest

import numpy as np

from bioenv.jit import IN_BROWSER
from bioenv.tables.columns import Column, ColumnBuilder, Piece, piece_of
from bioenv.tables.readings import Reading, Rows, Text, too_many_rows
from bioenv.world import Ints

BLOCK_ROWS = 2000
LARGE_BYTES = 4 * 2**20  # the csv module reads less in the time that Numba takes to load
# In these encodings, a byte that looks like a separator or a quote always is one.
_LIKE_ASCII = re.compile(r"ascii|utf-8(-sig)?|(windows-|cp)125\d|iso-?8859-\d+", re.IGNORECASE)

Block = tuple[Ints, list[Piece]]  # the rows' numbers, and a piece of each column


def read_columns(
    reading: Reading, below: int, width: int, max_rows: int
) -> tuple[Ints, list[Column]]:
    """The rows below row number `below`: their numbers, and `width` or more columns."""
    if reading.text and _is_worth_compiling(reading.text):
        from bioenv.tables.split import split_columns

        if found := split_columns(reading.name, reading.text, below, width, max_rows):
            return found
    builders = [ColumnBuilder() for _ in range(width)]
    numbers: list[Ints] = [np.zeros(0, np.int32)]
    n_rows = 0
    for block_numbers, pieces in _blocks(row for row in reading.rows() if row[0] > below):
        while len(builders) < len(pieces):
            builders.append(ColumnBuilder())
            builders[-1].add_blanks(n_rows)
        for builder, piece in zip(builders, pieces, strict=False):
            builder.add(piece)
        for builder in builders[len(pieces) :]:
            builder.add_blanks(len(block_numbers))
        numbers.append(block_numbers)
        n_rows += len(block_numbers)
        if n_rows > max_rows + BLOCK_ROWS:  # some may yet prove to be comments or totals
            raise too_many_rows(reading.name, max_rows)
    builders.reverse()  # so that each is let go as soon as its column is made
    return np.concatenate(numbers), [builders.pop().column() for _ in range(len(builders))]


def _is_worth_compiling(text: Text) -> bool:
    is_large = len(text.contents) > LARGE_BYTES and not IN_BROWSER
    is_usual = text.separator != " " and _LIKE_ASCII.fullmatch(text.encoding) is not None
    return is_large and is_usual and b"\0" not in text.contents


def _blocks(rows: Rows) -> Iterator[Block]:
    filled = (row for row in rows if any(row[1]))
    while block := list(islice(filled, BLOCK_ROWS)):
        numbers, fields = zip(*block, strict=True)
        yield np.array(numbers, np.int32), [*map(piece_of, zip_longest(*fields, fillvalue=""))]
