"""BodyDrift-v0 as a vector."""

from typing import Any

import numpy as np

from bioenv.body import MAX_LENGTH
from bioenv.envs.drift import LENGTH, PERIOD, starting_rules
from bioenv.envs.mutations import variants_of
from bioenv.envs.options import LabelsOption, WorldOption
from bioenv.envs.vector import kernels
from bioenv.envs.vector.body import BodyVectorEnv
from bioenv.errors import check_number
from bioenv.rules import Rule
from bioenv.rules.conditions import Mask
from bioenv.world import Bits, Ints


class BodyDriftVectorEnv(BodyVectorEnv):
    """Copies of `BodyDriftEnv`, each of which mutates on its own.

    The table of rules holds the variants of the first starting rule, then of the second, and so on.
    """

    def __init__(
        self,
        num_envs: int = 1,
        period: int = PERIOD,
        length: int = LENGTH,
        *,
        rule: str | Rule | None = None,
        labels: LabelsOption = None,
        world: WorldOption = None,
        split: str | None = None,
        n_rules: int | None = None,
        **options: Any,
    ) -> None:
        check_number("period", period, 1, MAX_LENGTH, whole=True)
        starts = starting_rules(rule, labels, world, split, n_rules)
        super().__init__(num_envs, starts[0], length=length, **options)
        self.period = int(period)
        self._variants = [variants_of(start) for start in starts]
        sizes = [len(variants.strains) for variants in self._variants]
        self._first_rows = np.cumsum([0, *sizes[:-1]])
        self._kinds_by_rule = np.concatenate([variants.kinds for variants in self._variants])
        self._n_successors = np.concatenate([variants.n_successors for variants in self._variants])
        self._successors = np.zeros((sum(sizes), max(sizes)), self._rules.dtype)
        for first, size, variants in zip(self._first_rows, sizes, self._variants, strict=True):
            self._successors[first : first + size, :size] = first + variants.successors
        self._newborn, self._due = np.zeros(num_envs, bool), np.zeros(num_envs, bool)

    def rule_of(self, copy: int) -> Rule:
        row = int(self._rules[copy])
        start = np.searchsorted(self._first_rows, row, side="right") - 1
        return self._variants[start].rule(row - self._first_rows[start])

    def _begin(self, copies: Ints, bits: Bits) -> None:
        starts = self._first_rows
        self._rules[copies] = self.np_random.choice(starts, len(copies)) if len(starts) > 1 else 0

    def _after_step(self, bits: Bits, met: Mask) -> None:
        n_newborn, n_due = kernels.find_newborn_and_due(
            self._ages, self._ended, self.period, self._newborn, self._due
        )
        if n_newborn:
            self._begin(self._newborn.nonzero()[0], bits)
        if n_due:
            due = self._due.nonzero()[0]
            rows = self._rules[due]
            choices = self.np_random.integers(self._n_successors[rows])
            self._rules[due] = self._successors[rows, choices]
