"""Finding a table whose columns are known, because they are a world's attributes."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bioenv.cells import CELL_WORLD
from bioenv.errors import BioenvError, quote
from bioenv.language import in_every_language, tr
from bioenv.tables.layout import find_layout, layout_at, likeliest_reading, two_sheets
from bioenv.tables.numbers import is_number
from bioenv.tables.problems import listed, named_twice, refusal
from bioenv.tables.readings import Reading, plainest
from bioenv.tables.table import Header, column_name
from bioenv.words import plain
from bioenv.world import World

# What people call the column of kinds, the likeliest first.
KIND_TITLES = ("kind", "tipo", "clase", "class", "label", "type", "etiqueta", "action", "acción")


class AbsentColumnsError(BioenvError):
    """The file lacks some of the world's columns."""


class OtherTableError(AbsentColumnsError):
    """The file lacks nearly all of the world's columns, so it is about something else."""


def find_table(
    readings: list[Reading], world: World, with_kind: bool
) -> tuple[Reading, Header, list[int]]:
    """The right reading, its header, and the place of each attribute's column and of the kinds'."""
    wanted = [attribute.name for attribute in world.attributes] + [world.kind_column] * with_kind
    spellings = [[name] for name in wanted]
    matches = _matches(readings, spellings)
    if all(None in match.places for match in matches):  # other languages take time to load
        spellings = _all_spellings(world)[: len(wanted)]
        matches = _matches(readings, spellings)
    if whole := [match for match in matches if None not in match.places]:
        reading, at, _ = whole[0]
        if len(whole) > 1 and reading.sheet is not None:
            raise two_sheets(reading, whole[1].reading)
        header = layout_at(reading, at, with_types=world is not CELL_WORLD).header
    elif all(re.fullmatch(r"column_\d{1,4}", name) for name in wanted):
        reading = likeliest_reading(readings)
        header = _by_place(find_layout(reading).header, world)
    else:
        raise _no_header(matches, wanted, world)
    places = _places(header.titles, spellings)
    if None in places:
        raise _absent(reading.name, wanted, places, header.number, header.titles)
    spare = {plain(title) for place, title in enumerate(header.titles) if place not in places}
    for name in wanted:
        if plain(name) in spare:
            raise named_twice(reading.name, name, header.number)
    return reading, header, [place for place in places if place is not None]


class _Match(NamedTuple):
    reading: Reading
    at: int  # the place in its head of the row that has the most titles
    places: list[int | None]  # of each wanted title in that row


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


def _matches(readings: list[Reading], spellings: list[list[str]]) -> list[_Match]:
    """One for each sheet, or for each separator until one gives the whole header."""
    matches = []
    for reading in readings:
        matches.append(_likeliest_header(reading, spellings))
        if reading.text and None not in matches[-1].places:
            break
    return matches


def _likeliest_header(reading: Reading, spellings: list[list[str]]) -> _Match:
    best = _Match(reading, 0, [None] * len(spellings))
    for at, (_, fields) in enumerate(reading.head):
        if len(fields) <= len(spellings) - best.places.count(None):
            continue
        places = _places(fields, spellings)
        if places.count(None) < best.places.count(None):
            best = _Match(reading, at, places)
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


def _by_place(header: Header, world: World) -> Header:
    """A world from a file with no header goes by place. New rows may lack the class column."""
    if header.number is not None and not is_item(header.titles, world):
        return header
    width, last = len(header.titles), int(world.attributes[-1].name.removeprefix("column_"))
    titles = [column_name(place) for place in range(max(width, last))]
    if width < last:
        titles = [title for title in titles if title != world.kind_column]
    below = header.below if header.number is None else header.number - 1
    return Header(tuple(titles[:width]), None, below)


def _absent(
    name: str, wanted: list[str], places: list[int | None], row: int | None, titles: Sequence[str]
) -> BioenvError:
    cause = tr(
        "no column named {names}. The header has {titles}.",
        names=listed([title for title, place in zip(wanted, places, strict=True) if place is None]),
        titles=quote(", ".join(titles), 160),
    )
    return AbsentColumnsError(refusal(name, cause, row))


def _no_header(matches: list[_Match], wanted: list[str], world: World) -> BioenvError:
    reading, at, places = min(matches, key=lambda match: match.places.count(None))
    if places.count(None) < len(wanted) - (len(wanted) > 2):
        return _absent(reading.name, wanted, places, *reading.head[at])
    # Reading on may also raise: damage is a likelier cause than a missing header.
    reading = plainest([match.reading for match in matches])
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
    return OtherTableError(refusal(reading.name, cause))
