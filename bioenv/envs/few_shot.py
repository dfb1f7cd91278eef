"""BodyFewShot-v0: a new rule each episode, to be learnt from a few labelled cells."""

import operator
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from gymnasium import spaces

from bioenv.cells import CELL_WORLD
from bioenv.envs.body import SPAWNS_AT_ONCE, BodyEnv
from bioenv.envs.options import WorldOption, choose_world
from bioenv.envs.rendering import Sight
from bioenv.errors import BioenvError
from bioenv.labels import Labels
from bioenv.sampling.source import TRIES, TaskSource
from bioenv.tasks import mislabel
from bioenv.world import Ints

_FULL = np.ones(1, np.float32)


def few_shot_space(source: TaskSource) -> spaces.Dict:
    world, count = source.world, source.n_labels
    return spaces.Dict(
        labelled_cells=spaces.MultiBinary((count, world.n_bits)),
        labelled_kinds=spaces.MultiDiscrete([world.n_kinds] * count),
        cell=spaces.MultiBinary(world.n_bits),
        energy=spaces.Box(0, 1, shape=(1,)),
    )


class BodyFewShotEnv(BodyEnv):
    """Body-v0, but each episode draws a rule from a split, and some cells labelled by it.

    The observation holds those labels and the present cell. Its `energy` is always 1, since the
    real energy would reveal the last reward. On a table, the labelled rows are never met.
    """

    def __init__(
        self,
        split: str | None = "train",
        n_rules: int | None = None,
        families: str | Sequence[str] | None = None,
        render_mode: str | None = None,
        *,
        n_labels: int | None = None,
        noise: float = 0.0,
        world: WorldOption = None,
        **body: Any,
    ) -> None:
        refuse_fixed_rule(body)
        self.source = TaskSource.of(split, n_rules, families, choose_world(world), n_labels, noise)
        self.pool = self.source.pool
        if self.pool.world is CELL_WORLD:
            self.pool.kinds()  # draws every rule now, in under a second, so that resets are quick
        super().__init__(self.pool.rule(0), None, render_mode, **body)
        self.observation_space = few_shot_space(self.source)
        self._labelled: dict[int, None] = {}  # a set that keeps its order
        self._labelled_kinds: Ints = np.empty(0, np.int64)

    @property
    def labels(self) -> Labels:
        return Labels(tuple(self._labelled), tuple(self._labelled_kinds.tolist()), self.world)

    def seeded(self) -> None:
        # A generator of their own, so that a seed gives the same cells as in Body-v0.
        self._tasks, self._mistakes = self.np_random.spawn(2)
        self._spares: list[int] = []

    def begin(self) -> None:
        source = self.source
        self.rule = self.pool.rule(int(self._tasks.random() * self.pool.size))
        for _ in range(TRIES):
            self._labelled = self._distinct_cells(source.n_labels)
            kinds = operator.itemgetter(*self._labelled)(self._kinds)
            if len(set(kinds)) >= source.kinds_to_show:
                break
        if source.on_a_table:
            self._coming = []  # they were spawned around the last episode's labels
        self._labelled_cells = self.world.bits_of(np.fromiter(self._labelled, np.intp))
        self._labelled_kinds = np.fromiter(kinds, np.int64)
        if source.noise:
            options = self.world.n_kinds, source.noise, self._mistakes
            self._labelled_kinds = mislabel(self._labelled_kinds, *options)

    def _distinct_cells(self, count: int) -> dict[int, None]:
        """As `World.spawn_distinct`, which would take longer than the rest of an episode."""
        cells: dict[int, None] = {}
        while missing := count - len(cells):
            if len(self._spares) < missing:
                self._spares = self.world.spawn(self._tasks, count + SPAWNS_AT_ONCE).tolist()
            for cell in self._spares[-missing:]:
                cells[cell] = None
            del self._spares[-missing:]
        return cells

    def spawn(self) -> list[int]:
        cells = super().spawn()
        return [c for c in cells if c not in self._labelled] if self.source.on_a_table else cells

    def observe(self) -> dict[str, Any]:
        return {
            "labelled_cells": self._labelled_cells.copy(),
            "labelled_kinds": self._labelled_kinds.copy(),
            "cell": self._bits[self.cell].copy(),
            "energy": _FULL.copy(),
        }

    def sight(self) -> Sight:
        return replace(super().sight(), labels=self.labels)


def refuse_fixed_rule(options: dict[str, Any]) -> None:
    if "rule" in options or "labels" in options:
        raise BioenvError(
            "BodyFewShot-v0 draws its own rules and labels. "
            "Choose them by split, families and n_labels."
        )
