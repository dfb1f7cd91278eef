"""A file of test rows and a file of training rows, read as one world."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import PurePath

from bioenv.errors import BioenvError
from bioenv.labels.header import AbsentColumnsError
from bioenv.labels.items import find_items
from bioenv.tables.attributes import UNSEEN, categorical, places_among
from bioenv.tables.columns import Column
from bioenv.tables.problems import listed, within_memory
from bioenv.tables.roles import MAX_VALUES
from bioenv.tables.sources import Source, name_of
from bioenv.tables.worlds import read_world
from bioenv.world import MAX_KINDS, MISSING, Attribute, World


def read_test_world(
    test: Source | World,
    training: Source | None,
    kind: str | None = None,
    ignore: str | Sequence[str] = (),
) -> World:
    """The rows of `test`, with the kinds and words of the `training` file too, if there is one.

    The longer file decides the columns and bands, since a few rows say little about them.
    """
    if training is None:
        return read_world(test, kind, ignore)
    with within_memory(name_of(training)):
        if isinstance(test, World):
            return _widened(test, training) if test.is_table else test
        try:
            world = read_world(test, kind, ignore)
        except BioenvError as error:  # alone, it may be too short, or all of one kind
            with suppress(BioenvError):
                return _read_like(read_world(training, kind, ignore), test)
            raise error
        if not world.is_table:
            return world
        if longer := _longer(training, world, ignore):
            with suppress(AbsentColumnsError):
                return _read_like(longer, test)
        return _widened(world, training)


def _longer(training: Source, world: World, ignore: str | Sequence[str]) -> World | None:
    try:
        other = read_world(training, world.kind_column, ignore)
    except BioenvError:  # labels need not make a world
        return None
    return other if other.size > world.size else None


def _read_like(model: World, source: Source) -> World:
    world = _widened(model, source)
    items = find_items(source, world, with_kind=True)
    name, size = items.table.reading.name, len(items.table)
    if not size:
        raise BioenvError(f"{name}: no row has a {world.kind_column}")
    likeness = f"Its {size:,} rows get the columns and bands of the file {model.name}, as follows."
    return replace(
        world.with_rows(items.values, items.kinds()),
        name=PurePath(name).stem,
        notes=(*items.notes, likeness, *world.notes),
    )


def _widened(world: World, source: Source) -> World:
    """The file's new kinds and words go last, so that the world's own rows stay as they are."""
    items = find_items(source, world, with_kind=True)
    table, (*places, kind_place) = items.table, items.places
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
