"""The cells' values and kinds as people write them. A word that is neither is refused."""

from collections.abc import Callable

import numpy as np

from bioenv.attribute import find_in_any_language
from bioenv.cells import CELL_WORLD
from bioenv.errors import quote, suggest
from bioenv.language import current_language, tr
from bioenv.tables.attributes import UNSEEN
from bioenv.tables.columns import Column
from bioenv.tables.numbers import number
from bioenv.tables.population import value_rows
from bioenv.tables.problems import listed
from bioenv.tables.table import Table
from bioenv.words import plain
from bioenv.world import Attribute, Ints

_OTHER_NAMES = {"enemies": "Enemy", "alimento": "Food", "blanco": "Target"}


def cell_values(table: Table, places: list[int]) -> Ints:
    attributes, columns = CELL_WORLD.attributes, [table.columns[place] for place in places]
    pairs = zip(attributes, columns, strict=False)
    values = value_rows([look_up(column, a.find).take(column.codes) for a, column in pairs])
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


def cell_kinds(table: Table, place: int) -> tuple[Ints, str]:
    """The kind of each word of a column, and a note if its numbers might count from 1."""
    column = table.columns[place]
    numbers = [number(word, ".") for word in column.texts[:100].tolist()]
    meaning = tr("As numbers, the kinds are 0 Target, 1 Enemy and 2 Food.")
    if 3 in numbers:
        row = column.first_row_with(column.texts == column.texts[numbers.index(3)])
        cause = tr("3 is no kind, and numbers from 1 to 3 are ambiguous. Write the names.")
        raise table.refusal(f"{cause} {meaning}", row, table.titles[place])
    return look_up(column, _kind), meaning if 0 not in numbers and {1, 2} & set(numbers) else ""


def _kind(word: str) -> int | None:
    """A kind by its number, its name, its plural or its right action."""
    if (value := number(word, ".")) in range(CELL_WORLD.n_kinds):
        return int(value)
    for name in (plain(word), plain(word).removesuffix("s")):
        kind = CELL_WORLD.find_kind(_OTHER_NAMES.get(name, name))
        if kind is None:
            kind = find_in_any_language(name, CELL_WORLD.actions, CELL_WORLD.actions)
        if kind is not None:
            return kind
    return None


def look_up(column: Column, find: Callable[[str], int | None]) -> Ints:
    """What `find` makes of each word. It gives up after many that it does not know."""
    by_word, n_unknown = np.full(len(column.words), UNSEEN, np.int8), 0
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
