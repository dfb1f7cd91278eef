"""A world's rows of values, from columns in a file or in memory, and the limits on their size."""

import warnings
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from bioenv.errors import BioenvError, quote
from bioenv.language import tr
from bioenv.tables.attributes import Coded, banded, categorical, column_numbers, encoded
from bioenv.tables.columns import Column
from bioenv.tables.numbers import not_a_number, strays
from bioenv.tables.problems import listed
from bioenv.tables.roles import has_id_title, is_free_text
from bioenv.world import MAX_ATTRIBUTES, MAX_KINDS, MAX_ROWS, Ints, World


def make_world(columns: Mapping[str, ArrayLike], classes: ArrayLike) -> World:
    """A world from columns of strings, numbers, None and NaN, and a class for each row.

    Its kinds are the classes in the order of `np.unique`. Columns that name the rows are set aside.
    """
    kinds, truth = np.unique(np.asarray(classes), return_inverse=True)
    if len(kinds) > MAX_KINDS or len(truth) > MAX_ROWS:
        raise BioenvError(f"a world has at most {MAX_KINDS} kinds and {MAX_ROWS:,} rows")
    coded, aside = [], []
    for name, column in zip(columns, _columns([*columns.values()], len(truth)), strict=True):
        order = _declared_categories(columns[name])
        found = None if order else column_numbers(column, ".")
        if has_id_title(name, column) or (found is None and is_free_text(name, column)):
            aside.append(name)
        elif found is None:
            coded.append(categorical(name, column, order))
        elif (stray := strays(column, found)).any():
            raise BioenvError(f"column {name}: {not_a_number(column.texts[stray][0])}")
        else:
            coded.append(banded(name, column, found))
    return World(
        attributes=tuple(c.attribute for c in coded),
        kinds=tuple(str(kind) for kind in kinds.tolist()),
        values=population(coded),
        truth=truth,
        notes=(*set_aside(aside), *(note for c in coded for note in c.notes)),
    )


def encode_rows(world: World, columns: Mapping[str, ArrayLike]) -> Ints:
    """(rows, attributes): raw fields as the world's values, in its bands. -1 is one never seen."""
    if absent := [a.name for a in world.attributes if a.name not in columns]:
        raise BioenvError(tr("no column is named {name}.", name=quote(absent[0])))
    fields = _columns([columns[attribute.name] for attribute in world.attributes])
    values = []
    for attribute, column in zip(world.attributes, fields, strict=True):
        by_word, stray = encoded(attribute, column, ".")
        if stray.any():
            problem = f"column {attribute.name}: {quote(column.texts[stray][0])} is not a number"
            warnings.warn(f"{problem}, so it counts as unknown", stacklevel=2)
        values.append(by_word.take(column.codes))
    return value_rows(values)


def _declared_categories(fields: Any) -> list[str]:
    """The values that a categorical column of pandas lists, in their order."""
    return [*map(str, getattr(getattr(fields, "dtype", None), "categories", ()))]


def _columns(arrays: Sequence[ArrayLike], n_rows: int | None = None) -> list[Column]:
    columns = [*map(Column.of, arrays)]
    if len({len(column) for column in columns} | ({n_rows} if n_rows is not None else set())) > 1:
        raise BioenvError("the columns and the classes must all have the same length")
    return columns


def set_aside(names: Sequence[str]) -> list[str]:
    note = tr("Set aside as identifiers or remarks: {names}.", names=listed(names, 30))
    return [note] if names else []


def too_many_attributes() -> str:
    return tr("more attributes than the limit of {limit}", limit=MAX_ATTRIBUTES)


def no_attributes() -> str:
    return tr("no column is left to learn from, once the kinds and the identifiers are set aside")


def population(coded: Sequence[Coded]) -> Ints:
    if not 0 < len(coded) <= MAX_ATTRIBUTES:
        raise BioenvError(too_many_attributes() if coded else no_attributes())
    return value_rows([column.rows for column in coded])


def value_rows(columns: Sequence[Ints]) -> Ints:
    """The columns side by side. It is filled in strips that stay in the processor's cache."""
    values = np.empty((len(columns[0]), len(columns)), np.int16)
    for start in range(0, len(values), 8192):
        rows = slice(start, start + 8192)
        values[rows] = np.array([column[rows] for column in columns]).T
    return values
