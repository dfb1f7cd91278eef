"""A table as a world: its rows are the population, and one column is the truth."""

import re
from collections.abc import Sequence
from dataclasses import replace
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
from bioenv.tables.numbers import is_number, strays
from bioenv.tables.population import no_attributes, population, set_aside, too_many_attributes
from bioenv.tables.problems import listed, named_twice, naming, refusal, within_memory
from bioenv.tables.readings import readings
from bioenv.tables.roles import (
    MAX_VALUES,
    has_id_title,
    is_free_text,
    likeliest_kind,
    named_column,
    named_columns,
    numbers_the_rows,
    row_names,
)
from bioenv.tables.rows import read_table, second_table
from bioenv.tables.sources import Source, examples_in, name_of, resolve
from bioenv.tables.table import Table, column_name
from bioenv.world import MAX_ATTRIBUTES, MAX_KINDS, MAX_ROWS, MISSING, Floats, World

SPARE_COLUMNS = 20  # for the class and for identifiers

# `example:NAME` stands for one of these wherever a world is asked for.
EXAMPLES = examples_in(Path(__file__).parent / "examples")


class KindColumnError(BioenvError):
    """The column cannot hold the kinds."""

    columns: dict[str, int]  # those that could, each with its number of values


def read_world(
    source: Source | World, kind: str | None = None, ignore: str | Sequence[str] = ()
) -> World:
    """The world in a CSV, TSV, xlsx or ARFF file, whose column `kind` holds the classes.

    `source` is a path, `example:NAME`, `generated:8x4x3`, a file's name and bytes, or a DataFrame.
    The columns in `ignore` are set aside. The world's `notes` say what was understood.
    """
    if isinstance(source, World):
        check_no_columns(None, ignore)
        return source
    if isinstance(source, str) and source.startswith("generated:"):
        check_no_columns(kind, ignore)
        return _generated(source)
    source = resolve(source, EXAMPLES)
    with within_memory(name_of(source)):
        candidates = readings(source, MAX_ROWS)
        reading = likeliest_reading(candidates)
        layout = find_layout(reading)
        if sum(map(bool, layout.header.titles)) > MAX_ATTRIBUTES + SPARE_COLUMNS and not ignore:
            raise refusal(reading.name, too_many_attributes())
        table = read_table(reading, layout.header, MAX_ROWS)
        table.check_width()
        notes = (*unread_sheets(candidates, reading), *reading.notes, *layout.notes)
        return _world_of(table, replace(layout, notes=notes), kind, ignore)


def check_no_columns(kind: str | None, ignore: str | Sequence[str] | None) -> None:
    """Refuse options about columns where no table is read."""
    if kind is not None or ignore:
        option = "--ignore" if ignore else "--kind"
        raise BioenvError(
            tr("{option} names a column of a table, so it needs --world FILE", option=option)
        )


def _generated(source: str) -> World:
    sizes = re.fullmatch(r"generated:(\d{1,9})x(\d{1,9})x(\d{1,9})(?::(\d{1,18}))?", source)
    if not sizes:
        raise BioenvError(
            f"{source}: write generated:ATTRIBUTESxVALUESxKINDS, such as generated:8x4x3, "
            "and :SEED after it for other items"
        )
    return generate_world(*map(int, sizes.groups("0")))


def _world_of(table: Table, layout: Layout, kind: str | None, ignore: str | Sequence[str]) -> World:
    file, names = table.reading.name, _names(table)
    if not len(table):
        raise refusal(file, tr("there are no rows below the header"))
    with naming(file):
        ignored = named_columns(ignore, names)
        place = None if kind is None else named_column(str(kind), names)
    usable = _usable_columns(table, layout, ignored)
    if place is None:
        marked = [p for p, role in layout.roles.items() if role == "kind" and p not in ignored]
        if not usable:
            raise refusal(file, no_attributes())
        place = marked[0] if marked else likeliest_kind(names, [*usable], ignored)
    name = quote(names[place])
    if place in ignored:
        cause = tr("the column {column} holds the kinds, so it cannot be ignored", column=name)
        raise refusal(file, cause)
    _check_for_lost_header(table, place)
    if table.columns[place].is_missing.all():
        raise refusal(file, tr("the column {column} is empty", column=name))
    if (labelled := table.without_unlabelled(place, names[place])) is not table:
        return _world_of(labelled, layout, names[place], ignore)
    kinds = _kinds(table, names, [*usable], place)
    coded = [_coded(table, p, names[p], found) for p, found in usable.items() if p != place]
    unused = [p for p in range(len(names)) if p not in usable and p != place]
    aside = [p for p in unused if p not in ignored and not table.columns[p].is_empty]
    with naming(file):
        values = population(coded)
    return World(
        attributes=tuple(column.attribute for column in coded),
        kinds=kinds.attribute.values,
        values=values,
        truth=kinds.rows,
        name=PurePath(file).stem,
        kind_column=names[place],
        names=row_names([(table.titles[p], table.columns[p]) for p in aside]),
        notes=(
            *_understood(
                kinds, coded, [names[p] for p in aside], [names[p] for p in sorted(ignored)]
            ),
            *layout.notes,
            *table.notes,
        ),
    )


def _names(table: Table) -> list[str]:
    names = [tidy(title) or column_name(place) for place, title in enumerate(table.titles)]
    for place, name in enumerate(names):
        if name in names[:place]:
            raise named_twice(table.reading.name, name, table.header.number)
    return names


def _usable_columns(table: Table, layout: Layout, ignored: set[int]) -> dict[int, Floats | None]:
    """By place, the columns that are not set aside. One of numbers has the number of each word."""
    usable = {}
    for place, (title, column) in enumerate(zip(table.titles, table.columns, strict=True)):
        role, n_present = layout.roles.get(place), column.n_present
        is_margin = n_present == 0 or (not title and 2 * n_present < len(table))
        if place in ignored or role == "aside" or is_margin or has_id_title(title, column):
            continue
        found = None if role == "categories" else column_numbers(column, table.decimal_mark)
        if not (
            is_free_text(title, column) if found is None else numbers_the_rows(title, column, found)
        ):
            usable[place] = found
    return usable


def _coded(table: Table, place: int, name: str, found: Floats | None = None) -> Coded:
    column, declared = table.columns[place], table.reading.declared
    if (ditto := column.texts == '"').any():
        cause = tr("a ditto mark is no value. Write the value out.")
        raise table.refusal(cause, column.first_row_with(ditto), name)
    if found is None:
        return categorical(name, column, declared[place].values if declared else ())
    table.check_numbers(place, strays(column, found))
    return banded(name, column, found)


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


def _kinds(table: Table, names: list[str], usable: list[int], place: int) -> Coded:
    column, name = table.columns[place], names[place]
    if len(column.words) <= MAX_VALUES:
        kinds = _coded(table, place, name)
        if _may_be_kinds(len(kinds.attribute.values), len(table)):
            return kinds
    cause = tr(
        "the column {column} cannot hold the kinds: they must be from 2 to {limit} values, "
        "each shared by some rows. Put another column last, or name it with --kind.",
        column=quote(name),
        limit=MAX_KINDS,
    )
    sizes = {names[p]: int((~table.columns[p].is_missing).sum()) for p in usable if p != place}
    others = {name: size for name, size in sizes.items() if _may_be_kinds(size, len(table))}
    if others:
        cause += " " + tr("These would do: {columns}.", columns=listed([*others]))
    error = KindColumnError(refusal(table.reading.name, cause))
    error.columns = others
    raise error


def _may_be_kinds(n_values: int, n_rows: int) -> bool:
    is_measurement = n_values > max(5, 0.7 * n_rows)
    return 2 <= n_values <= MAX_KINDS and not is_measurement


def _understood(kinds: Coded, kept: list[Coded], aside: list[str], ignored: list[str]) -> list[str]:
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
            rows=f"{len(kinds.rows):,}",
            names=listed([attribute.name for attribute in attributes]),
        ),
        *set_aside(aside),
    ]
    if ignored:
        notes.append(tr("Set aside as you asked: {names}.", names=listed(ignored, 30)))
    if ordered := [attribute.name for attribute in attributes if attribute.edges]:
        notes.append(tr("Read as numbers, in ordered bands: {names}.", names=listed(ordered)))
    if gaps := [attribute.name for attribute in attributes if MISSING in attribute.values]:
        notes.append(tr("A missing value is the value ? in: {names}.", names=listed(gaps)))
    return notes + [note for coded in (kinds, *kept) for note in coded.notes]
