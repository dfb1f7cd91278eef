"""A file of test rows and a file of training rows, read as one world."""

from contextlib import suppress
from dataclasses import replace
from pathlib import PurePath

from bioenv.errors import BioenvError
from bioenv.labels.items import item_table, values_of
from bioenv.labels.kinds import read_kinds
from bioenv.tables.attributes import UNSEEN, categorical, places_among
from bioenv.tables.columns import Column
from bioenv.tables.problems import listed, within_memory
from bioenv.tables.roles import MAX_VALUES
from bioenv.tables.sources import Source, name_of
from bioenv.tables.table import Table
from bioenv.tables.worlds import read_world
from bioenv.world import MAX_KINDS, MISSING, Attribute, World


def read_test_world(test: Source | World, training: Source, kind: str | None = None) -> World:
    """The rows of `test`, with the kinds and words of both files.

    The longer file decides the columns and bands, since a few rows say little about them.
    """
    with within_memory(name_of(training)):
        if isinstance(test, World):
            return _widened(test, training) if test.is_table else test
        try:
            world = read_world(test, kind)
        except BioenvError as error:  # alone, it may be too short, or all of one kind
            with suppress(BioenvError):
                return _read_like(read_world(training, kind), test)
            raise error
        if not world.is_table:
            return world
        with suppress(BioenvError):  # labels need not make a world, or one with the same columns
            other = read_world(training, world.kind_column)
            if other.size > world.size:
                return _read_like(other, test)
        return _widened(world, training)


def _read_like(model: World, source: Source) -> World:
    world = _widened(model, source)
    table, places, kind_place = _labelled_rows(source, world)
    if not len(table):
        raise BioenvError(f"{table.reading.name}: no row has a {world.kind_column}")
    values, _ = values_of(table, places, world)
    return replace(
        world.with_rows(values, read_kinds(table, kind_place, world)),
        name=PurePath(table.reading.name).stem,
        notes=(
            *table.notes,
            f"Its {len(table):,} rows are read like those of {model.name}, where:",
            *world.notes,
        ),
    )


def _labelled_rows(source: Source, world: World) -> tuple[Table, list[int], int]:
    table, found, _ = item_table(source, world, with_kind=True)
    kinds = table.columns[found.wanted[-1]]
    unlabelled = kinds.rows_with(kinds.is_missing)
    note = f"Rows with no {world.kind_column} are left out: {table.listed(unlabelled)}."
    return table.without(unlabelled, note), found.places, found.wanted[-1]


def _widened(world: World, source: Source) -> World:
    """The file's new kinds and words go last, so that the world's own rows stay as they are."""
    table, places, kind_place = _labelled_rows(source, world)
    pairs = zip(world.attributes, places, strict=True)
    attributes = tuple(_with_words(attribute, table.columns[place]) for attribute, place in pairs)
    old_kinds = Attribute(world.kind_column, world.kinds)
    kinds = _with_words(old_kinds, table.columns[kind_place], MAX_KINDS)
    notes = [
        f"{table.reading.name} adds to {new.name}: {listed(new.values[len(old.values) :])}."
        for old, new in zip((old_kinds, *world.attributes), (kinds, *attributes), strict=True)
        if new != old
    ]
    if kinds != old_kinds:
        world = replace(world, kinds=kinds.values, payoffs=(), actions=())
    return replace(world, attributes=attributes, notes=(*world.notes, *notes)) if notes else world


def _with_words(attribute: Attribute, column: Column, limit: int = MAX_VALUES) -> Attribute:
    """Past the limit, new words stay unknown."""
    words: tuple[str, ...] = ()
    if attribute.edges:
        words = (MISSING,) * bool(column.is_missing.any())
    elif 0 < len(column.words) <= MAX_VALUES:
        words = categorical(attribute.name, column).attribute.values
    if not words:
        return attribute
    places = places_among(attribute.values, Column.named(words, []))
    new = [word for word, place in zip(words, places, strict=True) if place == UNSEEN]
    values = (*attribute.values, *new)
    return replace(attribute, values=values) if len(values) <= limit else attribute
