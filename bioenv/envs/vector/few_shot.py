"""BodyFewShot-v0 as a vector."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from gymnasium import spaces

from bioenv.envs.few_shot import few_shot_space, refuse_fixed_rule
from bioenv.envs.options import WorldOption, choose_world
from bioenv.envs.rendering import Sight
from bioenv.envs.vector import kernels
from bioenv.envs.vector.body import BodyVectorEnv, Copies
from bioenv.labels import Labels
from bioenv.rules import Rule
from bioenv.rules.conditions import Mask
from bioenv.sampling.batches import ID, new_stream
from bioenv.sampling.kernels import avoid
from bioenv.sampling.source import TaskSource
from bioenv.tasks import mislabel
from bioenv.world import Bits, Ints


class BodyFewShotVectorEnv(BodyVectorEnv):
    """Copies of `BodyFewShotEnv`, each with a rule and labels of its own."""

    def __init__(
        self,
        num_envs: int = 1,
        split: str | None = "train",
        n_rules: int | None = None,
        families: str | Sequence[str] | None = None,
        *,
        n_labels: int | None = None,
        noise: float = 0.0,
        world: WorldOption = None,
        **options: Any,
    ) -> None:
        refuse_fixed_rule(options)
        self.source = TaskSource.of(split, n_rules, families, choose_world(world), n_labels, noise)
        self.pool = self.source.pool
        super().__init__(num_envs, self.pool.rule(0), **options)
        self._kinds_by_rule = self.pool.kinds()
        self._taken = np.zeros(self.world.size, bool)
        self._full = np.ones((self.num_envs, 1), np.float32)
        shape = self.num_envs, self.source.n_labels
        self._labelled = np.zeros(shape, ID)
        self._labelled_cells = np.zeros((*shape, self.world.n_bits), np.int8)
        self._labelled_kinds = np.zeros(shape, np.int64)

    def rule_of(self, copy: int) -> Rule:
        return self.pool.rule(int(self._rules[copy]))

    def labels_of(self, copy: int) -> Labels:
        cells, kinds = self._labelled[copy].tolist(), self._labelled_kinds[copy].tolist()
        return Labels(tuple(cells), tuple(kinds), self.world)

    def _single_space(self) -> spaces.Space[Any]:
        return few_shot_space(self.source)

    def _observe(self, bits: Bits, copies: Copies) -> dict[str, Any]:
        return {
            "labelled_cells": self._labelled_cells[copies].copy(),
            "labelled_kinds": self._labelled_kinds[copies].copy(),
            "cell": bits,
            "energy": self._full[copies].copy(),
        }

    def _observe_each(self, bits: Bits, copies: Ints) -> Iterable[Any]:
        parts = zip(*self._observe(bits, copies).values(), strict=True)
        return [
            {"labelled_cells": cells, "labelled_kinds": kinds, "cell": cell, "energy": energy}
            for cells, kinds, cell, energy in parts
        ]

    def _begin(self, copies: Ints, bits: Bits) -> None:
        source, population, kinds = self.source, self._population, self._labelled_kinds
        kernels.draw_tasks(
            copies,
            self._state,
            new_stream(self.np_random),
            population.tickets,
            population.padded,
            self._kinds_by_rule,
            source.kinds_to_show,
            self._taken,
            self._labelled,
            kinds,
            self._labelled_cells,
        )
        if population.is_wide:
            self._labelled_cells[copies] = population.bits_of(self._labelled[copies])
        if source.noise:
            kinds[copies] = mislabel(
                kinds[copies], self.world.n_kinds, source.noise, self.np_random
            )
        if source.on_a_table:
            self._avoid_labelled_rows(bits)

    def _after_step(self, bits: Bits, met: Mask) -> None:
        if np.count_nonzero(met) < self.num_envs:
            self._begin((~met).nonzero()[0], bits)
        elif self.source.on_a_table:
            self._avoid_labelled_rows(bits)

    def _avoid_labelled_rows(self, bits: Bits) -> None:
        drawn, stream = self._cells.copy(), new_stream(self.np_random)
        avoid(self._labelled, self._population.tickets, stream, self._cells.reshape(-1, 1))
        changed = np.flatnonzero(drawn != self._cells)
        bits[changed] = self._population.bits_of(self._cells[changed])

    def _sight(self, copy: int) -> Sight:
        return replace(super()._sight(copy), labels=self.labels_of(copy))
