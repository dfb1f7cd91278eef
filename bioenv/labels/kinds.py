"""Kinds as people write them: by name, in the plural, by the right action, or by number."""

from functools import partial

from bioenv.attribute import find_in_any_language
from bioenv.cells import CELL_WORLD
from bioenv.labels.items import log, look_up, not_one_of
from bioenv.language import tr
from bioenv.tables.attributes import UNSEEN, places_among
from bioenv.tables.numbers import number
from bioenv.tables.table import Table
from bioenv.words import plain
from bioenv.world import Ints, World

_OTHER_NAMES = {"enemies": "Enemy", "alimento": "Food", "blanco": "Target"}


def read_kinds(table: Table, place: int, world: World) -> Ints:
    column, title = table.columns[place], table.titles[place]
    if world is CELL_WORLD:
        _check_numbers(table, place)
        by_word = look_up(column, partial(_cell_kind, world))
    else:
        by_word = places_among(world.kinds, column)
    if (unknown := by_word == UNSEEN).any():
        row = column.first_row_with(unknown)
        raise table.refusal(not_one_of(column[row], tuple(map(world.say, world.kinds))), row, title)
    return by_word.take(column.codes)


def _cell_kind(world: World, word: str) -> int | None:
    if (value := number(word, ".")) in range(world.n_kinds):
        return int(value)
    for name in (plain(word), plain(word).removesuffix("s")):
        kind = world.find_kind(_OTHER_NAMES.get(name, name))
        if kind is None:
            kind = find_in_any_language(name, world.actions, world.actions)
        if kind is not None:
            return kind
    return None


def _check_numbers(table: Table, place: int) -> None:
    """Numbers count from 0. Those that count from 1 would give every cell the wrong kind."""
    column = table.columns[place]
    numbers = [number(word, ".") for word in column.texts[:100].tolist()]
    meaning = tr("As numbers, the kinds are 0 Target, 1 Enemy and 2 Food.")
    if 3 in numbers:
        row = column.first_row_with(column.texts == column.texts[numbers.index(3)])
        cause = tr("3 is no kind, and numbers from 1 to 3 are ambiguous. Write the names.")
        raise table.refusal(f"{cause} {meaning}", row, table.titles[place])
    if 0 not in numbers and {1, 2} & set(numbers):
        log.warning("%s: %s", table.reading.name, meaning)
