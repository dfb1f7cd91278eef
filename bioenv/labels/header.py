"""Finding a table whose columns are known, because they are a world's attributes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from bioenv.cells import CELL_WORLD
from bioenv.errors import BioenvError, quote
from bioenv.language import in_every_language, tr
from bioenv.tables.layout import Layout, find_layout, layout_at, likeliest_reading, two_sheets
from bioenv.tables.numbers import is_number
from bioenv.tables.problems import listed, refusal
from bioenv.tables.readings import Reading
from bioenv.tables.table import Header, column_name
from bioenv.words import plain
from bioenv.world import World

# What people call the column of kinds, the likeliest first.
KIND_TITLES = ("kind", "tipo", "clase", "class", "label", "type", "etiqueta", "action", "acción")


@dataclass(frozen=True)
class Found:
    reading: Reading
    layout: Layout
    places: list[int]  # of each attribute's column
    kind_place: int | None

    @property
    def wanted(self) -> list[int]:
        return self.places if self.kind_place is None else [*self.places, self.kind_place]


def find_table(readings: list[Reading], world: World, with_kind: bool) -> Found:
    wanted = [attribute.name for attribute in world.attributes]
    spellings = [[name] for name in wanted]
    if with_kind:
        wanted.append(world.kind_column)
        spellings.append([world.kind_column])
    matches = [_likeliest_header(reading, spellings) for reading in readings]
    if not any(None not in places for _, places in matches):
        matches = [_likeliest_header(r, _all_spellings(world)[: len(wanted)]) for r in readings]
    whole = [
        (r, *match) for r, match in zip(readings, matches, strict=True) if None not in match[1]
    ]
    if len(whole) > 1 and whole[0][0].sheet is not None:
        raise two_sheets(whole[0][0], whole[1][0])
    if whole:
        reading, at, _ = whole[0]
        layout = layout_at(reading, at, with_types=world is not CELL_WORLD)
    elif all(re.fullmatch(r"column_\d{1,4}", name) for name in wanted):
        reading = likeliest_reading(readings)
        layout = _by_place(find_layout(reading), world)
    else:
        raise _no_header(readings, matches, wanted, world)
    return _found(reading, layout, world, wanted, spellings)


def _all_spellings(world: World) -> list[list[str]]:
    """For each attribute and then for the kind, the titles that its column may have."""
    attributes = [
        [a.name, *(in_every_language(a.wording[0]) if a.wording else ())] for a in world.attributes
    ]
    if world is CELL_WORLD:
        attributes[-1].append("rotación")
    return [*attributes, [world.kind_column, *KIND_TITLES]]


def _places(titles: Sequence[str], spellings: list[list[str]]) -> list[int | None]:
    """Where each wanted column stands. An exact title goes first, and serves only one."""
    names = [title.removeprefix("# ") or column_name(place) for place, title in enumerate(titles)]
    places: list[int | None] = [None] * len(spellings)
    for key in (str, plain):
        free = {key(name): p for p, name in reversed([*enumerate(names)]) if p not in places}
        for wanted, choices in enumerate(spellings):
            if places[wanted] is None:
                keys = map(key, choices[:1] if key is str else choices)
                places[wanted] = next((free.pop(k) for k in keys if k in free), None)
    return places


def _likeliest_header(reading: Reading, spellings: list[list[str]]) -> tuple[int, list[int | None]]:
    """The place in the reading's head of the row that has the most titles, and where they are."""
    best: tuple[int, list[int | None]] = (0, [None] * len(spellings))
    for at, (_, fields) in enumerate(reading.head):
        places = _places(fields, spellings)
        if places.count(None) < best[1].count(None):
            best = at, places
        if None not in places:
            break
    return best


def is_item(fields: Sequence[str], world: World) -> bool:
    """Whether some fields, in any order, show the values of nearly all attributes."""
    words, enough = [word for word in fields if word], max(2, len(world.attributes) - 1)
    if len(words) < max(3, enough):
        return False
    has_number = any(map(is_number, words))
    return enough <= sum(
        has_number if attribute.edges else any(attribute.find(word) is not None for word in words)
        for attribute in world.attributes
    )


def _by_place(layout: Layout, world: World) -> Layout:
    """A world from a file with no header goes by place. New rows may lack the class column."""
    header = layout.header
    if header.number is not None and not is_item(header.titles, world):
        return layout
    width, last = len(header.titles), int(world.attributes[-1].name.removeprefix("column_"))
    titles = [column_name(place) for place in range(max(width, last))]
    if width < last:
        titles = [title for title in titles if title != world.kind_column]
    below = header.below if header.number is None else header.number - 1
    return Layout(Header(tuple(titles[:width]), None, below))


def _found(
    reading: Reading, layout: Layout, world: World, wanted: list[str], spellings: list[list[str]]
) -> Found:
    header = layout.header
    places = _places(header.titles, spellings)
    if None in places:
        places = _places(header.titles, _all_spellings(world))
    if absent := [name for name, place in zip(wanted, places, strict=False) if place is None]:
        raise _absent(reading.name, absent, header.number, header.titles)
    spare = {plain(title) for place, title in enumerate(header.titles) if place not in places}
    for name in wanted:
        if plain(name) in spare:
            cause = tr("two columns are named {name}", name=name)
            raise refusal(reading.name, cause, header.number)
    n = len(world.attributes)
    kind_place = places[n] if len(wanted) > n else None
    return Found(reading, layout, [place for place in places[:n] if place is not None], kind_place)


def _absent(name: str, absent: list[str], row: int | None, titles: tuple[str, ...]) -> BioenvError:
    cause = tr(
        "no column named {names}. The header has {titles}.",
        names=listed(absent),
        titles=quote(", ".join(titles), 160),
    )
    return refusal(name, cause, row)


def _no_header(
    readings: list[Reading],
    matches: list[tuple[int, list[int | None]]],
    wanted: list[str],
    world: World,
) -> BioenvError:
    pairs = zip(readings, matches, strict=True)
    reading, (at, places) = min(pairs, key=lambda pair: pair[1][1].count(None))
    absent = [name for name, place in zip(wanted, places, strict=True) if place is None]
    if len(absent) < len(wanted) - (len(wanted) > 2):
        number, titles = reading.head[at]
        return _absent(reading.name, absent, number, tuple(titles))
    # Reading on may also raise: damage is a likelier cause than a missing header.
    reading = next((other for other in readings if other.sheet and other.head), readings[-2:][0])
    reading.check_head()
    for number, fields in reading.head:
        if all(plain(name) in plain(fields[0]) for name in wanted):
            cause = tr(
                "the whole header stands in one column. "
                "Split the table, such as with a spreadsheet's Text to Columns."
            )
            return refusal(reading.name, cause, number)
    cause = tr("found no header row with the columns {names}.", names=listed(wanted))
    if world is CELL_WORLD:
        cause += " " + tr("A table of your own is a world: open it with --world.")
    return refusal(reading.name, cause)
