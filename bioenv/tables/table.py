"""A table in memory: its header, and its rows of data as columns."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain

import numpy as np

from bioenv.errors import BioenvError
from bioenv.language import tr, trn
from bioenv.tables.columns import FEW_WORDS, Column, Mask
from bioenv.tables.numbers import decimal_mark, is_number, not_a_number, sample, unclear_number
from bioenv.tables.problems import listed, printable, refusal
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
        title = column and printable(column)
        return refusal(self.reading.name, cause, int(self.numbers[index]), title)

    def listed(self, rows: Mask) -> str:
        return listed(self.numbers[rows][:9].tolist())

    def without(self, rows: Mask, *notes: str) -> Table:
        if not rows.any():
            return self
        columns = tuple(column.keep(~rows) for column in self.columns)
        return replace(self, numbers=self.numbers[~rows], columns=columns, notes=self.notes + notes)

    def without_unlabelled(self, place: int, title: str) -> Table:
        unlabelled = self.columns[place].rows_with(self.columns[place].is_missing)
        note = trn(
            "Row {rows} has no {column}, and is left out.",
            "{n} rows have no {column}, and are left out: {rows}.",
            int(unlabelled.sum()),
            rows=self.listed(unlabelled),
            column=title,
        )
        return self.without(unlabelled, note)

    def check_numbers(self, place: int, strays: Mask) -> None:
        """A slip such as 1O.5 must not be learnt as a missing value."""
        if strays.any():
            row, title = self.columns[place].first_row_with(strays), self.titles[place]
            other_way = tr("To leave the column out, name it with --ignore.")
            cause = f"{not_a_number(self.columns[place][row])} {other_way}"
            raise self.refusal(cause, row, title or None)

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
