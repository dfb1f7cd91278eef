"""What came of meeting one cell. Importing this does not load pygame."""

from dataclasses import dataclass

from bioenv.cells import CELL_WORLD
from bioenv.language import later, tr
from bioenv.world import World

# By action, and then by kind.
_DEEDS = (
    (later("Attacked a Target"), later("Attacked an Enemy"), later("Attacked Food")),
    (
        later("Defended against a Target"),
        later("Defended against an Enemy"),
        later("Defended against Food"),
    ),
    (later("Ate a Target"), later("Ate an Enemy"), later("Ate Food")),
)


@dataclass(frozen=True)
class Outcome:
    cell: int
    action: int
    kind: int | None  # None for a cell that nobody can judge
    reward: float

    @property
    def right(self) -> bool:
        return self.action == self.kind

    def in_words(self, world: World = CELL_WORLD) -> str:
        if self.kind is None:
            return tr("Not judged: your labels leave this one open")
        return deed(world, self.action, self.kind)

    def __str__(self) -> str:
        return self.in_words()


def deed(world: World, action: int, kind: int) -> str:
    if world is CELL_WORLD:
        return tr(_DEEDS[action][kind])
    names = {"guess": world.kinds[action], "kind": world.kinds[kind]}
    return tr("Said {guess}, and it was {kind}", **names)
