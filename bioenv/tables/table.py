"""A table in memory: its header, and its rows of data as columns."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain

import numpy as np

from bioenv.errors import BioenvError
from bioenv.language import tr
from bioenv.tables.columns import FEW_WORDS, Column, Mask
from bioenv.tables.numbers import decimal_mark, is_number, sample, unclear_number
from bioenv.tables.problems import listed, refusal
from bioenv.tables.readings import Reading
from bioenv.world import Ints


@dataclass(frozen=True)
class Header:
    titles: tuple[str, ...]
    number: int | None  # of its row; None if the file has no header, and the titles are made up
    below: int  # the data starts below this row


@dataclass(frozen=True, eq=False)
class Table:
    reading: Reading
    header: Header
    numbers: Ints  # of each row, in the file
    columns: tuple[Column, ...]  # there may be more than the header has titles
    notes: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.numbers)

    @cached_property
    def titles(self) -> list[str]:
        return [*self.header.titles, *[""] * (len(self.columns) - len(self.header.titles))]

    @cached_property
    def n_filled(self) -> Ints:
        """How many fields of each row hold something."""
        return self.n_filled_among(range(len(self.columns)))

    def n_filled_among(self, places: Sequence[int], blanks: str = "\t\r\n") -> Ints:
        filled = np.full(len(self), len(places), np.int16)
        for column in map(self.columns.__getitem__, places):
            is_short = len(column.words) <= FEW_WORDS
            blank = (np.strings.strip(column.texts, blanks) if is_short else column.texts) == ""
            if blank.any():
                filled -= column.rows_with(blank)
        return filled

    @cached_property
    def decimal_mark(self) -> str:
        """The mark that the table's numbers show. Numbers that read both ways are refused."""
        samples = [sample(column) for column in self.columns]
        samples = [
            words if 2 * sum(map(is_number, words)) > len(words) else [] for words in samples
        ]
        mark, text = decimal_mark(chain(*samples)), self.reading.text
        if mark or text is None or text.separator == ",":
            return mark or "."
        for title, column, words in zip(self.titles, self.columns, samples, strict=True):
            if word := unclear_number(words, points_too=text.separator == ";"):
                cause = tr(
                    "{number} may show decimals or thousands. Save the file with commas "
                    "between its fields, and with decimal points.",
                    number=word,
                )
                raise self.refusal(cause, column.first_row_with(column.texts == word), title)
        return "."

    def row(self, index: int) -> list[str]:
        return [column[index] for column in self.columns]

    def refusal(self, cause: str, index: int, column: str | None = None) -> BioenvError:
        return refusal(self.reading.name, cause, int(self.numbers[index]), column)

    def listed(self, rows: Mask) -> str:
        return listed(self.numbers[rows][:9].tolist())

    def without(self, rows: Mask, *notes: str) -> Table:
        if not rows.any():
            return self
        columns = tuple(column.keep(~rows) for column in self.columns)
        return replace(self, numbers=self.numbers[~rows], columns=columns, notes=self.notes + notes)

    def check_width(self) -> None:
        """In a text file, a field beyond the header means that one was split in two."""
        for column in self.columns[len(self.header.titles) :] if self.reading.text else ():
            if not column.is_empty:
                cause = tr(
                    "has more fields than the header. Put quotes around a field that holds "
                    "the separator, or give the extra column a name."
                )
                raise self.refusal(cause, column.first_row_with(column.texts != ""))


def column_name(place: int) -> str:
    """The name of a column that has no title."""
    return f"column_{place + 1}"
