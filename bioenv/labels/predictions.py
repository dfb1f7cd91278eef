"""A table written out again, with a predicted kind for each row and every column that it had."""

from collections.abc import Callable, Iterator

from bioenv.cells import CELL_WORLD
from bioenv.labels.files import value_columns
from bioenv.labels.items import Items
from bioenv.tables.columns import Column
from bioenv.tables.export import as_csv
from bioenv.words import plain
from bioenv.world import Ints, World


def predicted_kinds(items: Items, classify: Callable[[World], Ints]) -> Ints:
    """The kind of each row. `classify` gives one for each item of a world."""
    world = items.world
    if world is CELL_WORLD:  # a million rows are still only 600 cells
        return classify(world)[items.cell_ids]
    return classify(world.with_rows(items.values)) if len(items.table) else items.values[:, 0]


def with_kinds(items: Items, kinds: Ints) -> Iterator[str]:
    """CSV, in pieces. The prediction is `kind`, so a column of that name becomes `given_kind`.

    Cells come as a label file, followed by their other columns. A table keeps its order.
    """
    world, table, prediction = items.world, items.table, Column.named(items.world.kinds, kinds)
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
