"""The cells that the player sorts, and the undoing of moves."""

from collections import deque
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from bioenv.labels import Labels
from bioenv.rules import Rule
from bioenv.tasks import N_LABELS
from bioenv.world import World

UNDO_DEPTH = 1000


@dataclass(frozen=True)
class Board:
    dealt: tuple[int, ...]  # the cells that wait in the body until they have a label
    labels: Labels
    rule: Rule | None = None  # the truth, unless it is to be guessed from the labels

    @classmethod
    def of(cls, labels: Labels, rule: Rule | None = None) -> Board:
        return cls(labels.cells[:N_LABELS], labels, rule)

    @classmethod
    def deal(cls, world: World, rng: np.random.Generator, rule: Rule | None = None) -> Board:
        # Half of a small table stays back, or the virus would meet nothing new.
        count = min(N_LABELS, max(len(world.spawnable) // 2, 1))
        return cls(tuple(world.spawn_distinct(rng, count).tolist()), Labels(world=world), rule)

    @property
    def world(self) -> World:
        return self.labels.world

    @cached_property
    def kind_of(self) -> dict[int, int]:
        return dict(zip(self.labels.cells, self.labels.kinds, strict=True))

    @cached_property
    def waiting(self) -> list[int]:
        return [cell for cell in self.dealt if cell not in self.kind_of]

    def zone(self, kind: int) -> list[int]:
        return [cell for cell, its_kind in self.kind_of.items() if its_kind == kind]

    def label(self, cell: int, kind: int | None) -> Board:
        """The board with the cell last in the zone of `kind`, or in none."""
        if self.kind_of.get(cell) == kind:
            return self
        kind_of = {other: its_kind for other, its_kind in self.kind_of.items() if other != cell}
        if kind is not None:
            kind_of[cell] = kind
        return replace(self, labels=Labels(tuple(kind_of), tuple(kind_of.values()), self.world))


class History[State]:
    def __init__(self, now: State) -> None:
        self.now = now
        self.past: deque[State] = deque(maxlen=UNDO_DEPTH)
        self.future: list[State] = []

    def push(self, state: State) -> None:
        if state != self.now:
            self.past.append(self.now)
            self.now, self.future = state, []

    def undo(self) -> None:
        if self.past:
            self.future.append(self.now)
            self.now = self.past.pop()

    def redo(self) -> None:
        if self.future:
            self.past.append(self.now)
            self.now = self.future.pop()
