"""Columns of users' text, written as CSV that a spreadsheet will not run."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from numpy.typing import NDArray

from bioenv.tables.columns import Column

ROWS_AT_A_TIME = 20_000

_FORMULA = re.compile(r"(?![+-][\d.,]+(?:[eE][+-]?\d+)?\Z)(?:\s*[=+\-@]|\t)")
_NEEDS_QUOTES = re.compile(r'[",\n]')


def as_text(value: str) -> str:
    """A user's text for a CSV field, marked so that a spreadsheet does not run it as a formula."""
    if "\r" in value:  # the csv module leaves it unquoted, where it would start a new row
        value = value.replace("\r\n", "\n").replace("\r", "\n")
    return f"'{value}" if _FORMULA.match(value) else value


def _field(value: str) -> str:
    text = as_text(value)
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text


def _fields(column: Column) -> NDArray[Any]:
    fields, is_text = column.texts.astype(object), ~column.is_figure
    fields[is_text] = [*map(_field, fields[is_text])]
    return fields


def as_csv(titles: Sequence[str], columns: Sequence[Column]) -> Iterator[str]:
    """The table in pieces of text. Each word is quoted once, however many rows hold it."""
    yield ",".join(map(_field, titles)) + "\n"
    fields = [*map(_fields, columns)]
    for start in range(0, len(columns[0]), ROWS_AT_A_TIME):
        pieces = [
            words[column.codes[start : start + ROWS_AT_A_TIME]].tolist()
            for words, column in zip(fields, columns, strict=True)
        ]
        yield "\n".join(map(",".join, zip(*pieces, strict=True))) + "\n"
