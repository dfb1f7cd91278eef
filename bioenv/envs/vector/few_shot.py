"""BodyFewShot-v0 as a vector."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from gymnasium import spaces

from bioenv.envs.few_shot import few_shot_space, refuse_fixed_rule
from bioenv.envs.options import WorldOption, choose_world
from bioenv.envs.rendering import Sight
from bioenv.envs.vector.body import BodyVectorEnv, Copies
from bioenv.labels import Labels
from bioenv.rules import Rule
from bioenv.sampling import kernels
from bioenv.sampling.batches import ID, Labeller, new_stream
from bioenv.sampling.source import TaskSource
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
        self._labeller = Labeller(self.source, self._kinds_by_rule)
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
            "energy": np.ones((len(bits), 1), np.float32),
        }

    def _observe_each(self, bits: Bits, copies: Ints) -> Iterable[Any]:
        batch = self._observe(bits, copies)
        return (dict(zip(batch, rows, strict=True)) for rows in zip(*batch.values(), strict=True))

    def _begin(self, copies: Ints, bits: Bits) -> None:
        rules = (self.np_random.random(len(copies)) * self.pool.size).astype(ID)
        self._rules[copies] = rules
        cells, self._labelled_kinds[copies] = self._labeller.draw(rules, self.np_random)
        self._labelled[copies] = cells
        self._labelled_cells[copies] = self._population.bits_of(cells)
        if self.source.on_a_table:
            self._avoid_labelled_rows(bits)

    def _after_step(self, bits: Bits) -> None:
        if not self._ages.all():
            self._begin(np.flatnonzero(self._ages == 0), bits)
        elif self.source.on_a_table:
            self._avoid_labelled_rows(bits)

    def _avoid_labelled_rows(self, bits: Bits) -> None:
        drawn, stream = self._cells.copy(), new_stream(self.np_random)
        kernels.avoid(self._labelled, self._population.tickets, stream, self._cells.reshape(-1, 1))
        changed = np.flatnonzero(drawn != self._cells)
        bits[changed] = self._population.bits_of(self._cells[changed])

    def _sight(self, copy: int) -> Sight:
        return replace(super()._sight(copy), labels=self.labels_of(copy))
