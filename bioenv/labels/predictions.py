"""A table written out again, with a predicted kind for each row and every column that it had."""

from collections.abc import Iterator

from numpy.typing import ArrayLike

from bioenv.cells import CELL_WORLD
from bioenv.labels.files import value_columns
from bioenv.labels.items import Items
from bioenv.tables.columns import Column
from bioenv.tables.export import as_csv
from bioenv.words import plain
from bioenv.world import World


def with_kinds(items: Items, world: World, kinds: ArrayLike) -> Iterator[str]:
    """CSV, in pieces. The prediction is `kind`, so a column of that name becomes `given_kind`.

    Cells come as a label file, followed by their other columns. A table keeps its order.
    """
    table, prediction = items.table, Column.named(world.kinds, kinds)
    places = [
        place
        for place, (title, column) in enumerate(zip(table.titles, table.columns, strict=True))
        if title or not column.is_empty
    ]
    if world is CELL_WORLD:
        places = [place for place in places if place not in items.places]
    titles = [table.titles[place] for place in places]
    for at, title in enumerate(titles):
        if plain(title) == "kind":
            while plain(title) in map(plain, titles):
                title = f"given_{title}"
            titles[at] = title
    columns = [table.columns[place] for place in places]
    if world is not CELL_WORLD:
        return as_csv([*titles, "kind"], [*columns, prediction])
    names = [attribute.name for attribute in world.attributes]
    cells = value_columns(world, items.values)
    return as_csv([*names, "kind", *titles], [*cells, prediction, *columns])
