"""More rules from few: a family's rule with the values of its attributes shuffled is another one.

Drawing a rule takes as long as drawing hundreds of tasks. So the sampler draws a few thousand, and
gets hundreds of thousands from them by shuffling.
"""

import functools
import math
from typing import NamedTuple

import numpy as np

from bioenv.splits.division import PARTS, item_keys, parts_of
from bioenv.splits.pool import RulePool
from bioenv.world import Ints, World

N_SHUFFLES = 256
_MAX_ITEMS = 5000


class ShuffledRules(NamedTuple):
    kinds: Ints  # (rules, items)
    shuffles: Ints  # (shuffles, items): the item that each item becomes
    allowed: Ints  # (rules, shuffles): each row starts with those that keep the rule in its split
    n_allowed: Ints


@functools.lru_cache(maxsize=8)
def shuffled_rules(pool: RulePool) -> ShuffledRules:
    world, kinds = pool.world, pool.kinds()
    # Shuffling would break "the colours match", and would make nonsense of a table.
    shuffles = _shuffles(world, pool.split != "outside" and world.truth is None)
    stays = np.ones((len(kinds), len(shuffles)), bool)
    if len(shuffles) > 1 and pool.split is not None:
        keys = item_keys(world)[shuffles].T
        sums = np.stack([(kinds == kind) @ keys for kind in range(world.n_kinds)], axis=-1)
        stays = parts_of(sums, world) == PARTS.index(pool.split)
    allowed = np.argsort(~stays, axis=1, kind="stable").astype(np.uint32)
    return ShuffledRules(kinds, shuffles, allowed, stays.sum(axis=1))


def _shuffles(world: World, wanted: bool) -> Ints:
    """No change, and then random ones, if the world lists every combination of values in order."""
    ids = np.arange(world.size, dtype=np.uint32)
    is_grid = world.size == math.prod(world.sizes) <= _MAX_ITEMS and np.array_equal(
        world.by_attribute, np.unravel_index(ids, world.sizes)
    )
    if not (wanted and is_grid):
        return ids[None]
    rng, shares = np.random.default_rng(0), world.share.reshape(world.sizes)
    # Two values may trade places if that leaves every item's share of the spawns as it is.
    groups = [
        np.unique(shares, axis=axis, return_inverse=True)[1].ravel() for axis in range(shares.ndim)
    ]
    shuffles = [ids]
    for _ in range(N_SHUFFLES - 1):
        orders = [_shuffled_within(group, rng) for group in groups]
        shuffles.append(ids.reshape(world.sizes)[np.ix_(*orders)].ravel())
    return np.array(shuffles)


def _shuffled_within(groups: Ints, rng: np.random.Generator) -> Ints:
    order = np.empty(len(groups), np.intp)
    order[np.argsort(groups, kind="stable")] = np.lexsort((rng.random(len(groups)), groups))
    return order
