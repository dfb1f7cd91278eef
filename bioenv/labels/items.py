"""A table whose rows are items of a world that is already known."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from bioenv.cells import CELL_WORLD
from bioenv.errors import quote, suggest
from bioenv.labels.header import Found, find_table, is_item
from bioenv.language import current_language, tr, trn
from bioenv.tables.attributes import UNSEEN, encoded
from bioenv.tables.columns import Column
from bioenv.tables.layout import data_above_header, unread_sheets
from bioenv.tables.population import value_rows
from bioenv.tables.problems import listed
from bioenv.tables.readings import MAX_ROWS, readings
from bioenv.tables.rows import read_table, second_table
from bioenv.tables.sources import Source, examples_in, resolve
from bioenv.tables.table import Table
from bioenv.tables.worlds import EXAMPLES as EXAMPLE_WORLDS
from bioenv.world import Attribute, Ints, World

# `example:NAME` stands for one of these wherever a label file is asked for.
EXAMPLES = examples_in(Path(__file__).parent / "examples")

# Unless a program sets up logging of its own, these warnings go to standard error.
log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Items:
    table: Table
    places: list[int]  # of each attribute's column
    kind_place: int | None
    values: Ints  # (rows, attributes)

    @property
    def cell_ids(self) -> Ints:
        return np.ravel_multi_index(tuple(self.values.T), CELL_WORLD.sizes)


def read_items(source: Source, world: World, *, with_kind: bool) -> Items:
    """The rows of a file as the world's values. Whatever is left out or unknown is logged."""
    table, found, notes = item_table(source, world, with_kind=with_kind)
    values, unseen = values_of(table, found.places, world)
    for note in filter(None, notes + unseen):
        log.warning("%s: %s", found.reading.name, note)
    return Items(table, found.places, found.kind_place, values)


def item_table(source: Source, world: World, *, with_kind: bool) -> tuple[Table, Found, list[str]]:
    """The file's rows as text, where the world's columns stand, and notes on what is left out."""
    source = resolve(source, EXAMPLES if world is CELL_WORLD else EXAMPLE_WORLDS)
    candidates = readings(source)
    found = find_table(candidates, world, with_kind)
    _check_rows_above(found, world)
    table = read_table(found.reading, found.layout.header, MAX_ROWS, found.wanted)
    # A cell's values and kind are all checked, so a split field there can only be a remark.
    if not (world is CELL_WORLD and with_kind):
        table.check_width()
    table = _without_remarks(table, found, world)
    return table, found, [*unread_sheets(candidates, found.reading), *table.notes]


def values_of(table: Table, places: list[int], world: World) -> tuple[Ints, list[str]]:
    """The columns at `places` as the world's values, and notes on the words that it lacks."""
    columns = [table.columns[place] for place in places]
    if world is CELL_WORLD:
        return _cell_values(table, columns), []
    pairs = list(zip(world.attributes, columns, strict=True))
    mark = table.decimal_mark if any(a.edges for a in world.attributes) else "."
    by_word = [encoded(attribute, column, mark) for attribute, column in pairs]
    notes = [_unseen(*pair, found) for pair, found in zip(pairs, by_word, strict=True)]
    return value_rows(columns, by_word), notes


def _unseen(attribute: Attribute, column: Column, by_word: Ints) -> str:
    words = [word or "?" for word in column.texts[by_word == UNSEEN][:9].tolist()]
    if not words:
        return ""
    return tr(
        "In {column}, these values are new, and count as unknown: {words}.",
        column=attribute.name,
        words=listed(words),
    )


def _check_rows_above(found: Found, world: World) -> None:
    """Sorting a sheet can leave the header in the middle."""
    for number, fields in found.reading.head:
        if number >= (found.layout.header.number or 0):
            return
        if not fields[0].startswith("#") and is_item(fields, world):
            raise data_above_header(found.reading, number)


def _without_remarks(table: Table, found: Found, world: World) -> Table:
    """Leave out rows with no item, such as a line of text under the table."""
    wanted = found.wanted
    n_wanted = table.n_filled_among(wanted, " \t\r\n" + "_-.:'\"" * (world is CELL_WORLD))
    untitled = [p for p, title in enumerate(table.titles) if not title and p not in wanted]
    beside = np.flatnonzero(table.n_filled_among(untitled) > 2)
    for row in beside[:50].tolist():
        if is_item([table.columns[place][row] for place in untitled], world):
            raise second_table(table, row)
    remarks = n_wanted == 0
    if len(wanted) > 2:
        for row in np.flatnonzero((n_wanted == 1) & (table.n_filled == 1))[-50:].tolist():
            remarks[row] = _is_remark("".join(table.row(row)), world)
    note = trn(
        "Row {rows} holds no item, and is left out.",
        "Rows {rows} hold no item, and are left out.",
        int(remarks.sum()),
        rows=table.listed(remarks),
    )
    return table.without(remarks, note)


def _is_remark(text: str, world: World) -> bool:
    """A lone field is a remark, unless it is a value, or a whole row that was not split."""
    is_value = world.find_kind(text) is not None or any(
        attribute.find(text) is not None for attribute in world.attributes
    )
    pieces = text.translate(dict.fromkeys(b",;|", " ")).split()
    return len(pieces) > 1 and not is_value and not is_item(pieces, world)


def _cell_values(table: Table, columns: list[Column]) -> Ints:
    attributes = CELL_WORLD.attributes
    by_word = [look_up(column, a.find) for a, column in zip(attributes, columns, strict=True)]
    values = value_rows(columns, by_word)
    # pandas and R read None as missing. Beside Black, it can have been nothing else.
    shape, colour = CELL_WORLD.column("inner_shape"), CELL_WORLD.column("inner_color")
    is_black = values[:, colour] == attributes[colour].index("Black")
    was_none = columns[shape].rows_with(columns[shape].is_missing) & is_black
    values[was_none, shape] = attributes[shape].index("None")
    if values.min(initial=0) == UNSEEN:
        row, place = np.argwhere(values == UNSEEN)[0].tolist()
        cause = not_one_of(columns[place][row], _choices(attributes[place]))
        raise table.refusal(cause, row, attributes[place].name)
    return values


def _choices(attribute: Attribute) -> tuple[str, ...]:
    """The names that files have, or in another language the words that a player reads."""
    if current_language() == "en":
        return attribute.values
    return tuple(map(attribute.say, range(len(attribute.values))))


def look_up(column: Column, find: Callable[[str], int | None]) -> Ints:
    """What `find` makes of each word. It gives up after many that it does not know."""
    by_word, n_unknown = np.full(len(column.words), UNSEEN), 0
    for place, word in enumerate(column.texts.tolist()):
        if (found := find(word) if word else None) is not None:
            by_word[place] = found
        elif (n_unknown := n_unknown + 1) > 1000:
            break
    return by_word


def not_one_of(word: str, choices: tuple[str, ...]) -> str:
    if not word.strip():
        return tr("empty. Write one of {choices}.", choices=listed(choices, 50))
    return f"{tr('unknown value {word}.', word=quote(word))} {suggest(word, choices)}"
