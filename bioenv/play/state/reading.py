"""Reading a file that the player has opened, as a job for a worker."""

from contextlib import suppress
from dataclasses import dataclass

from bioenv.errors import BioenvError
from bioenv.labels import Labels, OtherTableError, read_labels
from bioenv.play.state.setup import MOST_KINDS, in_world, playable
from bioenv.tables import KindColumnError, read_world
from bioenv.world import World

NamedBytes = tuple[str, bytes]


@dataclass(frozen=True)
class Table:
    world: World | None
    notes: tuple[str, ...]  # what was understood, or why it cannot be played
    columns: list[str]  # those that could hold the kinds


def read_file(file: NamedBytes, in_play: World) -> Labels | Table:
    """Labels for the cells, labels for some rows of the table in play, or else a table."""
    with suppress(OtherTableError):
        return read_labels(file)
    if in_play.is_table:
        with suppress(BioenvError):
            labels = read_labels(file, in_play)
            if len(labels) < in_play.size and (rows := in_world(labels, in_play)).world is in_play:
                return rows
    return read_table(file)


def read_table(file: NamedBytes, kind: str | None = None) -> Table:
    try:
        world = read_world(file, kind)
    except KindColumnError as error:
        if not (columns := _few_valued(error.columns)):
            raise
        return Table(None, (), columns)
    sizes = {one.name: len(one.values) for one in world.attributes if not one.edges}
    columns = _few_valued(sizes | {world.kind_column: world.n_kinds})
    try:
        world = playable(world)
    except BioenvError as error:
        return Table(None, (str(error),), columns)
    return Table(world, world.notes, columns)


def _few_valued(sizes: dict[str, int]) -> list[str]:
    return sorted(column for column, size in sizes.items() if 2 <= size <= MOST_KINDS)
