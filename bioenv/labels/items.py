"""A table whose rows are items of a world that is already known."""

import logging
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from bioenv.cells import CELL_WORLD
from bioenv.labels.header import find_table, is_item
from bioenv.labels.spelling import cell_kinds, cell_values, look_up, not_one_of
from bioenv.language import tr, trn
from bioenv.tables.attributes import UNSEEN, encoded, places_among
from bioenv.tables.columns import Mask
from bioenv.tables.layout import data_above_header, unread_sheets
from bioenv.tables.population import value_rows
from bioenv.tables.problems import listed
from bioenv.tables.readings import MAX_ROWS, readings
from bioenv.tables.rows import read_table, second_table
from bioenv.tables.sources import Source, examples_in, resolve
from bioenv.tables.table import Table
from bioenv.tables.worlds import EXAMPLES as EXAMPLE_WORLDS
from bioenv.world import Ints, World

# `example:NAME` stands for one of these wherever a label file is asked for.
EXAMPLES = examples_in(Path(__file__).parent / "examples")

# Unless a program sets up logging of its own, these warnings go to standard error.
log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Items:
    world: World
    table: Table
    places: list[int]  # of each attribute's column, and then of the kinds' if they were asked for
    values: Ints  # (rows, attributes)
    notes: tuple[str, ...]  # on whatever is left out or unknown

    @property
    def cell_ids(self) -> Ints:
        return np.ravel_multi_index(tuple(self.values.T), CELL_WORLD.sizes)

    def kinds(self) -> Ints:
        world, column = self.world, self.table.columns[self.places[-1]]
        if world is CELL_WORLD:
            by_word, note = cell_kinds(self.table, self.places[-1])
            _tell(self.table, note)
        else:
            by_word = places_among(world.kinds, column)
        if (unknown := by_word == UNSEEN).any():
            row = column.first_row_with(unknown)
            cause = not_one_of(column[row], tuple(map(world.say, world.kinds)))
            raise self.table.refusal(cause, row, self.table.titles[self.places[-1]])
        return by_word.take(column.codes)


def read_items(source: Source, world: World, *, with_kind: bool) -> Items:
    """As `find_items`, and its notes are logged."""
    items = find_items(source, world, with_kind=with_kind)
    _tell(items.table, *items.notes)
    return items


def _tell(table: Table, *notes: str) -> None:
    for note in filter(None, notes):
        log.warning("%s: %s", table.reading.name, note)


def find_items(source: Source, world: World, *, with_kind: bool) -> Items:
    """The rows of a file as the world's values. Without kinds, they are rows to classify."""
    candidates = readings(resolve(source, EXAMPLES if world is CELL_WORLD else EXAMPLE_WORLDS))
    reading, header, places = find_table(candidates, world, with_kind)
    for number, fields in reading.head:  # sorting a sheet can leave the header in the middle
        if number < (header.number or 0) and fields[0][:1] != "#" and is_item(fields, world):
            raise data_above_header(reading, number)
    hold_values = None if with_kind else partial(_hold_values, places, world)
    table = read_table(reading, header, MAX_ROWS, places, hold_values)
    notes = unread_sheets(candidates, reading)
    # Labelled cells are checked word by word, so a split field or a wrong letter does no harm.
    if not (world is CELL_WORLD and with_kind):
        table.check_width()
        notes += reading.notes
    table = _without_remarks(table, places, world)
    if world is CELL_WORLD:
        return Items(world, table, places, cell_values(table, places), notes + table.notes)
    if with_kind:
        table = table.without_unlabelled(places[-1], world.kind_column)
    values, unseen = _table_values(table, places, world, with_kind)
    return Items(world, table, places, values, notes + table.notes + unseen)


def _mark(table: Table, world: World) -> str:
    return table.decimal_mark if any(attribute.edges for attribute in world.attributes) else "."


def _table_values(
    table: Table, places: list[int], world: World, with_kind: bool
) -> tuple[Ints, tuple[str, ...]]:
    """The world's values in each row, and notes on the words that it lacks."""
    columns, notes, mark = [], [], _mark(table, world)
    for attribute, place in zip(world.attributes, places, strict=False):
        column = table.columns[place]
        by_word, strays = encoded(attribute, column, mark)
        if with_kind:
            table.check_numbers(place, strays)
        if words := [word or "?" for word in column.texts[by_word == UNSEEN][:9].tolist()]:
            note = tr(
                "In {column}, these values are new, and count as unknown: {words}.",
                column=listed([attribute.name]),
                words=listed(words),
            )
            notes.append(note)
        columns.append(by_word.take(column.codes))
    return value_rows(columns), tuple(notes)


def _hold_values(places: list[int], world: World, table: Table) -> Mask:
    """Which rows have one of the world's values in its own column."""
    found = np.zeros(len(table), bool)
    if world is CELL_WORLD and 0 in places:  # no cell's value starts with #
        return found
    for attribute, place in zip(world.attributes, places, strict=True):
        column = table.columns[place]
        if world is CELL_WORLD:
            by_word = look_up(column, attribute.find)
        else:
            by_word, _ = encoded(attribute, column, _mark(table, world))
        found |= column.rows_with((by_word != UNSEEN) & ~column.is_missing)
    return found


def _without_remarks(table: Table, wanted: list[int], world: World) -> Table:
    """Leave out rows with no item, such as a line of text under the table."""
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
