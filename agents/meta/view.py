"""A wide world, cut down to the sizes on which `meta` was trained. A small one is shown whole."""

from dataclasses import dataclass

import numpy as np

from bioenv.world import Bits, Floats, Ints, World

MAX_ATTRIBUTES, MAX_VALUES = 30, 24


@dataclass(frozen=True)
class View:
    """The most telling attributes, each with its commonest values and one for all the others."""

    sizes: tuple[int, ...]
    bits: Ints  # the world's bits that are shown, in order
    starts: Ints  # where in `bits` each value of the view begins

    @staticmethod
    def of(world: World, bits: Bits, kinds: Ints) -> View:
        counts = np.array([bits[kinds == kind].sum(axis=0) for kind in range(world.n_kinds)])
        tables = np.split(counts, world.first_bit[1:], axis=1)
        kept = list(range(len(tables)))
        if len(kept) > MAX_ATTRIBUTES:
            kept = sorted(sorted(kept, key=lambda a: -_dependence(tables[a]))[:MAX_ATTRIBUTES])
        shown: list[Ints] = []
        starts, sizes = [], []
        for attribute in kept:
            commonest = np.argsort(-tables[attribute].sum(axis=0), kind="stable")
            sizes.append(min(len(commonest), MAX_VALUES))
            starts.append(sum(map(len, shown)) + np.arange(sizes[-1]))
            shown.append(world.first_bit[attribute] + commonest)
        return View(tuple(sizes), np.concatenate(shown), np.concatenate(starts))

    def show(self, bits: Bits) -> Floats:
        chosen = bits[:, self.bits]
        if len(self.starts) < len(self.bits):
            chosen = np.maximum.reduceat(chosen, self.starts, axis=1)
        return chosen.astype(float)


def _dependence(table: Ints) -> float:
    """By how many standard deviations a (kinds, values) table's chi-square exceeds chance."""
    table = table[table.any(axis=1)][:, table.any(axis=0)].astype(float)
    freedom = (table.shape[0] - 1) * (table.shape[1] - 1)
    if table.size == 0 or freedom == 0:
        return -np.inf
    expected = np.outer(table.sum(axis=1), table.sum(axis=0)) / table.sum()
    return round((((table - expected) ** 2 / expected).sum() - freedom) / (2 * freedom) ** 0.5, 9)
