"""A table as a world: its rows are the population, and one column is the truth."""

import re
from collections.abc import Sequence
from pathlib import Path, PurePath

import numpy as np

from bioenv.errors import BioenvError, quote
from bioenv.generate import generate_world
from bioenv.language import tr, trn
from bioenv.tables.attributes import Coded, banded, categorical, column_numbers, tidy
from bioenv.tables.layout import (
    Layout,
    data_above_header,
    find_layout,
    likeliest_reading,
    unread_sheets,
)
from bioenv.tables.numbers import is_number
from bioenv.tables.population import no_attributes, population, set_aside, too_many_attributes
from bioenv.tables.problems import listed, refusal, within_memory
from bioenv.tables.readings import readings
from bioenv.tables.roles import MAX_VALUES, is_identifier, likeliest_kind, named_column, row_names
from bioenv.tables.rows import read_table, second_table
from bioenv.tables.sources import Source, examples_in, name_of, resolve
from bioenv.tables.table import Table, column_name
from bioenv.world import MAX_ATTRIBUTES, MAX_KINDS, MAX_ROWS, MISSING, World

SPARE_COLUMNS = 20  # for the class and for identifiers

# `example:NAME` stands for one of these wherever a world is asked for.
EXAMPLES = examples_in(Path(__file__).parent / "examples")


def read_world(source: Source | World, kind: str | None = None) -> World:
    """The world in a CSV, TSV, xlsx or ARFF file, whose column `kind` holds the classes.

    `source` is a path, `example:NAME`, `generated:8x4x3`, or a file's name and bytes. The world's
    `notes` say what was understood.
    """
    if isinstance(source, World):
        return source
    if isinstance(source, str) and source.startswith("generated:"):
        return _generated(source, kind)
    source = resolve(source, EXAMPLES)
    with within_memory(name_of(source)):
        candidates = readings(source, MAX_ROWS)
        reading = likeliest_reading(candidates)
        layout = find_layout(reading)
        if sum(map(bool, layout.header.titles)) > MAX_ATTRIBUTES + SPARE_COLUMNS:
            raise refusal(reading.name, too_many_attributes())
        table = read_table(reading, layout.header, MAX_ROWS)
        table.check_width()
        return _world_of(table, layout, kind, unread_sheets(candidates, reading))


def _generated(source: str, kind: str | None) -> World:
    if kind is not None:
        raise BioenvError("--kind names a column of a table, so it needs --world FILE")
    sizes = re.fullmatch(r"generated:(\d{1,9})x(\d{1,9})x(\d{1,9})(?::(\d{1,18}))?", source)
    if not sizes:
        raise BioenvError(
            f"{source}: write generated:ATTRIBUTESxVALUESxKINDS, such as generated:8x4x3, "
            "and :SEED after it for other items"
        )
    return generate_world(*map(int, sizes.groups("0")))


def _world_of(table: Table, layout: Layout, kind: str | None, notes: tuple[str, ...]) -> World:
    file, names = table.reading.name, _names(table)
    if not len(table):
        raise refusal(file, tr("there are no rows below the header"))
    coded = [_code_column(table, layout, place, name) for place, name in enumerate(names)]
    place = _kind_place(table, layout, names, coded, kind)
    _check_for_lost_header(table, place)
    column = table.columns[place]
    if column.is_missing.all():
        raise refusal(file, tr("the column {column} is empty", column=quote(names[place])))
    if (unlabelled := column.rows_with(column.is_missing)).any():
        note = trn(
            "Row {rows} has no {column}, and is left out.",
            "{n} rows have no {column}, and are left out: {rows}.",
            int(unlabelled.sum()),
            rows=table.listed(unlabelled),
            column=names[place],
        )
        return _world_of(table.without(unlabelled, note), layout, names[place], notes)
    kinds = _kinds(table, names, coded, place)
    kept = {p: c for p, c in enumerate(coded) if c is not None and p != place}
    aside = [p for p, c in enumerate(table.columns) if not (p in kept or p == place or c.is_empty)]
    try:
        values = population([table.columns[p] for p in kept], [*kept.values()])
    except BioenvError as error:
        raise refusal(file, str(error)) from None
    return World(
        attributes=tuple(c.attribute for c in kept.values()),
        kinds=kinds.attribute.values,
        values=values,
        truth=kinds.by_word.take(column.codes),
        name=PurePath(file).stem,
        kind_column=names[place],
        names=row_names([(table.titles[p], table.columns[p]) for p in aside]),
        notes=(
            *_understood(len(table), kinds, [*kept.values()], [names[p] for p in aside]),
            *notes,
            *layout.notes,
            *table.notes,
        ),
    )


def _names(table: Table) -> list[str]:
    names = [tidy(title) or column_name(place) for place, title in enumerate(table.titles)]
    for place, name in enumerate(names):
        if name in names[:place]:
            cause = tr("two columns are named {name}", name=quote(name))
            raise refusal(table.reading.name, cause, table.header.number)
    return names


def _declared_order(table: Table, place: int) -> Sequence[str]:
    return table.reading.declared[place].values if table.reading.declared else ()


def _code_column(table: Table, layout: Layout, place: int, name: str) -> Coded | None:
    """The column as an attribute, or None if it is to be set aside."""
    column, title, role = table.columns[place], table.titles[place], layout.roles.get(place)
    n_present = column.n_present
    if role == "aside" or n_present == 0 or (not title and 2 * n_present < len(table)):
        return None
    found = None if role == "categories" else column_numbers(column, table.decimal_mark)
    if is_identifier(title, column, found):
        return None
    if (ditto := column.texts == '"').any():
        cause = tr("a ditto mark is no value. Write the value out.")
        raise table.refusal(cause, column.first_row_with(ditto), name)
    if found is None:
        return categorical(name, column, _declared_order(table, place))
    return banded(name, column, found)


def _kind_place(
    table: Table, layout: Layout, names: list[str], coded: list[Coded | None], kind: str | None
) -> int:
    usable = [place for place, column in enumerate(coded) if column is not None]
    marked = [place for place, role in layout.roles.items() if role == "kind"]
    if kind is not None:
        try:
            return named_column(str(kind), names)
        except BioenvError as error:
            raise refusal(table.reading.name, str(error)) from None
    if not usable:
        raise refusal(table.reading.name, no_attributes())
    return marked[0] if marked else likeliest_kind(names, usable)


def _check_for_lost_header(table: Table, kind_place: int) -> None:
    """A header among the data shows as a row of words that stand nowhere else."""
    kinds = table.columns[kind_place]
    if len(table) < 3 * len(kinds.words):
        return
    for row in np.flatnonzero(kinds.rows_with((kinds.counts == 1) & ~kinds.is_missing))[:100]:
        filled = [column for column in table.columns if column[row]]
        are_new = all(c.counts[c.codes[row]] == 1 and not is_number(c[row]) for c in filled)
        if len(filled) > 1 and are_new and row > 0:
            if table.header.number is None:
                raise data_above_header(table.reading, int(table.numbers[row - 1]))
            if table.numbers[row] > table.numbers[row - 1] + 1:
                raise second_table(table, row)


def _kinds(table: Table, names: list[str], coded: list[Coded | None], place: int) -> Coded:
    column, name = table.columns[place], names[place]
    if len(column.words) <= MAX_VALUES:
        kinds = categorical(name, column, _declared_order(table, place))
        n_kinds = len(kinds.attribute.values)
        is_measurement = n_kinds > max(5, 0.7 * len(table))
        if 2 <= n_kinds <= MAX_KINDS and not is_measurement:
            return kinds
    cause = tr(
        "the column {column} cannot hold the kinds: they must be from 2 to {limit} values, "
        "each shared by some rows. Put another column last, or name it with --kind.",
        column=quote(name),
        limit=MAX_KINDS,
    )
    others = [
        other
        for other, column, code in zip(names, table.columns, coded, strict=True)
        if code is not None and other != name and 2 <= len(column.words) <= MAX_KINDS
    ]
    if others:
        cause += " " + tr("These would do: {columns}.", columns=listed(others))
    raise refusal(table.reading.name, cause)


def _understood(n_rows: int, kinds: Coded, kept: list[Coded], aside: list[str]) -> list[str]:
    attributes = [coded.attribute for coded in kept]
    notes = [
        tr(
            "The kinds come from the column {column}: {kinds}.",
            column=listed([kinds.attribute.name]),
            kinds=listed(kinds.attribute.values),
        ),
        trn(
            "There are {rows} rows and {n} attribute: {names}.",
            "There are {rows} rows and {n} attributes: {names}.",
            len(attributes),
            rows=f"{n_rows:,}",
            names=listed([attribute.name for attribute in attributes]),
        ),
        *set_aside(aside),
    ]
    if ordered := [attribute.name for attribute in attributes if attribute.edges]:
        notes.append(tr("Read as numbers, in ordered bands: {names}.", names=listed(ordered)))
    if gaps := [attribute.name for attribute in attributes if MISSING in attribute.values]:
        notes.append(tr("A missing value is the value ? in: {names}.", names=listed(gaps)))
    return notes + [note for coded in (kinds, *kept) for note in coded.notes]
