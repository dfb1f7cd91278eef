"""The items on which a rule is tried, to see what share of a world each kind gets."""

import functools
import math
from dataclasses import dataclass

import numpy as np

from bioenv.rules.grammar.examples import Examples
from bioenv.rules.grammar.rowsets import RowSets, sizes, to_sets
from bioenv.world import Floats, Ints, World, frozen

_MOST_PROBES = 1024


@functools.lru_cache(maxsize=4)
def every_combination(world: World) -> Ints | None:
    """Of values, where they are so few that it pays to work on all at once."""
    if math.prod(world.sizes) > _MOST_PROBES:
        return None
    return frozen(np.indices(world.sizes, np.int16).reshape(len(world.sizes), -1).T.copy())


def places_of(values: Ints, world: World) -> Ints | None:
    """Where these rows are in `every_combination`, if they are."""
    if every_combination(world) is None or values.min(initial=0) < 0:
        return None
    return np.ravel_multi_index(tuple(values.T), world.sizes)


@dataclass(frozen=True, eq=False)
class Probes:
    values: Ints
    by_share: list[tuple[float, RowSets]]  # the probes that spawn equally often, and how often
    is_sample: bool = False

    def shares(self, regions: RowSets) -> Floats:
        """Of spawns, in each region of rows that start with the probes."""
        parts = (share * sizes(regions[..., : len(s)] & s) for share, s in self.by_share)
        return sum(parts, np.zeros(1))

    def with_labels(self, examples: Examples, world: World) -> tuple[Ints, RowSets]:
        """Rows that hold the probes and the labels, and those of them that may be of each kind."""
        if self.values is every_combination(world):
            places = places_of(examples.values, world)
            if places is not None:
                possible = np.zeros((world.n_kinds, len(self.values)), bool)
                possible[:, places] = examples.possible
                return self.values, to_sets(possible)
        possible = np.pad(examples.possible, ((0, 0), (len(self.values), 0)))
        return np.concatenate([self.values, examples.values]), to_sets(possible)


@functools.lru_cache(maxsize=4)
def probes_of(world: World) -> Probes:
    """A table has none: its kinds may have any shares, and an agent may not have its rows."""
    if world.is_table:
        return Probes(world.values[:0], [])
    every, places = every_combination(world), places_of(world.values, world)
    is_sample = False
    shares: Floats
    if every is not None and places is not None:
        values, shares = every, np.bincount(places, world.share, len(every)).astype(float)
    elif world.size <= _MOST_PROBES:
        values, shares = world.values, world.share
    else:
        values = world.values[world.spawn(np.random.default_rng(0), _MOST_PROBES)]
        shares, is_sample = np.full(_MOST_PROBES, 1 / _MOST_PROBES), True
    groups = [(share, to_sets(shares == share)) for share in np.unique(shares).tolist() if share]
    return Probes(values, groups, is_sample)
