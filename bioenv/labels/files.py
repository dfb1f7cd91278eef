"""Reading and writing label files."""

import numpy as np

from bioenv.cells import CELL_WORLD
from bioenv.files import PathLike, write_text
from bioenv.labels.items import Items, read_items
from bioenv.labels.labels import Labels
from bioenv.language import tr
from bioenv.tables.columns import Column
from bioenv.tables.export import as_csv
from bioenv.tables.problems import refusal, within_memory
from bioenv.tables.sources import Source, name_of
from bioenv.world import MISSING, Ints, World, pack


def read_labels(source: Source | Labels, world: World = CELL_WORLD) -> Labels:
    """The labels in a CSV, TSV, xlsx or ARFF file, given as a path or as its name and bytes.

    A cell that stands twice counts once. On a table, every row counts, and the labels' world is
    that of the file's own rows, in the table's values and bands.
    """
    if isinstance(source, Labels):
        return source
    with within_memory(name_of(source)):
        items = read_items(source, world, with_kind=True)
        if not len(items.table):
            cause = tr("there are no labelled cells below the header")
            raise refusal(items.table.reading.name, cause)
        kinds = items.kinds()
        if world.truth is None and (ids := _ids(items, world)) is not None:
            return _distinct(items, ids, kinds, world)
        return Labels.of_table(world.with_rows(items.values, kinds))


def _ids(items: Items, world: World) -> Ints | None:
    """Each row's id, if all of them are in the population."""
    if world is CELL_WORLD:
        return items.cell_ids
    bits = world.encode(items.values)
    return world.ids_of(bits) if world.size and np.isin(pack(bits), world.keys).all() else None


def _distinct(items: Items, ids: Ints, kinds: Ints, world: World) -> Labels:
    first_row = np.full(world.size, len(ids))
    np.minimum.at(first_row, ids, np.arange(len(ids)))
    if (differs := kinds != kinds[first_row[ids]]).any():
        row = int(differs.argmax())
        first, numbers = first_row[ids[row]], items.table.numbers
        cause = tr(
            "the cell {cell} is {first_kind} in row {first_row} but {kind} in row {row}",
            cell=world.describe(int(ids[row])),
            first_kind=world.say(world.kinds[kinds[first]]),
            first_row=numbers[first],
            kind=world.say(world.kinds[kinds[row]]),
            row=numbers[row],
        )
        raise refusal(items.table.reading.name, cause)
    rows = np.sort(first_row[first_row < len(ids)])
    return Labels(tuple(ids[rows].tolist()), tuple(kinds[rows].tolist()), world)


def value_columns(world: World, values: Ints) -> list[Column]:
    """The names of the values. An unknown one, being -1, takes the last name."""
    pairs = zip(world.attributes, values.T, strict=True)
    return [Column.named((*attribute.values, MISSING), codes) for attribute, codes in pairs]


def labels_as_csv(labels: Labels) -> str:
    world = labels.world
    titles = [*(attribute.name for attribute in world.attributes), world.kind_column]
    columns = [*value_columns(world, labels.values), Column.named(world.kinds, labels.y)]
    return "".join(as_csv(titles, columns))


def write_labels(path: PathLike, labels: Labels) -> None:
    """Save the labels as CSV, atomically."""
    write_text(path, labels_as_csv(labels))
