"""Reading the data under a header. A row that is left out gets a note, unless it is empty."""

import re
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from bioenv.errors import BioenvError
from bioenv.language import tr, trn
from bioenv.tables.blocks import read_columns
from bioenv.tables.columns import Column, Mask
from bioenv.tables.numbers import is_number
from bioenv.tables.readings import Reading, too_many_rows
from bioenv.tables.table import Header, Table
from bioenv.words import plain

_RULED = re.compile(r"(?=.*[-=_]{2})[-=_+|: ]+|```\w*")
_TOTAL = re.compile(
    r"((grand |sub-?)?totals?|sum|count|average|mean|totales|suma|promedio|media|recuento)"
    r"( general)?\W*\d*",
    re.IGNORECASE,
)


def read_table(
    reading: Reading,
    header: Header,
    max_rows: int,
    places: Sequence[int] | None = None,
    hold_values: Callable[[Table], Mask] | None = None,
) -> Table:
    """A new world's table or, with the `places` of its columns, a table of a known world.

    Where every item needs an answer, `hold_values` tells the rows that # does not make comments.
    """
    width = len(header.titles)
    numbers, columns = read_columns(reading, header.below, width, max_rows, figures=places is None)
    table = Table(reading, header, numbers, tuple(columns))
    _check_quotes(table)
    repeated = _headers_again(table, places or range(len(columns)))
    table = table.without((table.n_filled == 0) | _ruled_lines(table) | repeated)
    table = _without_totals(_without_comments(table, hold_values))
    _check_for_second_header(table)
    if len(table) > max_rows:
        raise too_many_rows(reading.name, max_rows)
    return table


def _check_quotes(table: Table) -> None:
    """Two stray quotes, such as ditto marks, make one field of all that lies between them."""
    if table.reading.text is None or b'"' not in table.reading.text.contents:
        return
    separator, width = table.reading.text.separator, len(table.header.titles)

    def swallows_rows(word: str, place: int) -> bool:
        lines = re.split(r"\r\n?|\n", word)
        first, *later = [line.count(separator) for line in lines]
        if word.endswith(separator) or (word.startswith(separator) and not lines[-1]):
            return later[-1:] == [place]  # the closing quote is a field of its own
        lines_up = first + place == width - 1 and later[-1:] == [place]
        return width > 3 and (lines_up or width - 1 in later)

    for place, column in enumerate(table.columns):
        found = _has_line_break(column)
        found[found] = [swallows_rows(word, place) for word in column.texts[found].tolist()]
        if found.any():
            cause = tr('a stray quote (") swallows the rows below it. Write the text out instead.')
            raise table.refusal(cause, column.first_row_with(found))


def _has_line_break(column: Column) -> Mask:
    return (np.strings.find(column.texts, "\n") >= 0) | (np.strings.find(column.texts, "\r") >= 0)


def _ruled_lines(table: Table) -> Mask:
    ruled = np.ones(len(table), bool)
    for column in table.columns:
        if ruled.any():
            ruled &= column.rows_with(column.words_that(_RULED.fullmatch) | (column.texts == ""))
    return ruled


def _is_among(keys: set[str], word: str) -> bool:
    return plain(word) in keys


def _headers_again(table: Table, places: Sequence[int]) -> Mask:
    """Files that were joined have the header more than once."""
    same = np.full(len(table), table.header.number is not None)
    for place in places:
        if same.any():
            title, column = table.titles[place], table.columns[place]
            alike = column.words_that(partial(_is_among, {plain(title)}))
            same &= column.rows_with(alike | (column.texts == title))
    return same


def _without_comments(table: Table, hold_values: Callable[[Table], Mask] | None) -> Table:
    """A row that starts with # is a comment, unless that is how the first column is written."""
    first = table.columns[0]
    marked = first.rows_with(np.strings.startswith(first.texts, "#") & ~first.is_missing)
    if not marked.any():
        return table
    whole = 2 * table.n_filled > sum(map(bool, table.header.titles))
    others = whole & ~marked & first.rows_with(~first.is_missing)
    tags = marked & first.rows_with(~np.strings.startswith(first.texts, "# "))
    if hold_values:
        marked &= ~(hold_values(table) & (whole | tags))
    if not others.any():
        marked &= ~whole
    elif (tags := tags & marked & whole).sum() > others.sum():
        cause = tr(
            "most rows start with #, but not all, so it is unclear which are comments. "
            "Delete the comments, or take # out of the first column."
        )
        raise table.refusal(cause, int(tags.argmax()))
    count, rows = int(marked.sum()), table.listed(marked)
    note = trn(
        "Row {rows} starts with #, so it is a comment.",
        "Rows {rows} start with #, so they are comments.",
        count,
        rows=rows,
    )
    return table.without(marked, note)


def _without_totals(table: Table) -> Table:
    """A total is a word such as Total with nothing but numbers, in a row unlike the data."""
    totals = np.zeros(len(table), bool)
    for column in table.columns:
        rows = np.flatnonzero(column.rows_with(column.words_that(_TOTAL.fullmatch)))
        if 0 < len(rows) <= min(1000, len(table) / 2):
            usual, tail = np.median(table.n_filled), len(table) - len(rows)
            # Average may as well be a value, but then it stands more than once.
            is_last = (rows >= tail) & (column.counts[column.codes[rows]] == 1)
            totals[rows] |= (is_last | (table.n_filled[rows] < usual)).all() and all(
                _is_sum(table.row(row)) for row in rows.tolist()
            )
    count, rows_listed = int(totals.sum()), table.listed(totals)
    note = trn(
        "Row {rows} is a total, and is left out.",
        "Rows {rows} are totals, and are left out.",
        count,
        rows=rows_listed,
    )
    return table.without(totals, note)


def _is_sum(fields: list[str]) -> bool:
    word, *others = filter(None, fields)
    return not is_number(word) and all(map(is_number, others))


def _check_for_second_header(table: Table) -> None:
    keys = {plain(title) for title in table.titles if len(title) > 2 and not is_number(title)}
    titles_shown = np.zeros(len(table), np.int16)
    for column in table.columns:
        if (titles := column.words_that(partial(_is_among, keys))).any():
            titles_shown += column.rows_with(titles & (column.counts <= max(2, len(table) / 5)))
    if (found := titles_shown > max(1, len(keys) / 2)).any():
        raise second_table(table, int(found.argmax()))


def second_table(table: Table, index: int) -> BioenvError:
    cause = tr(
        "a second table starts here. Put all the rows in the same columns, under one header."
    )
    return table.refusal(cause, index)
