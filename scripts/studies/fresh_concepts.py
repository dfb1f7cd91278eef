"""Concepts of the category-learning literature that took no part in the design of `bayes`.

They were written before its grammar and are scored only to report a result. Whoever tunes on them
must write a new set. Each gives every cell a role, 0 to 2, and roles become kinds at random.
"""

from collections.abc import Callable

import numpy as np

from bioenv.cells import CELL_WORLD
from bioenv.world import Ints

Rng = np.random.Generator
Concept = Callable[[Rng], Ints]

VALUES, SIZES = CELL_WORLD.values, CELL_WORLD.sizes


def features(rng: Rng, count: int) -> Ints:
    """(count, cells) of 0 and 1, on different attributes: sets of values, or single values."""
    single, columns = rng.random() < 0.5, []
    for attribute in rng.permutation(len(SIZES))[:count]:
        size = int(SIZES[attribute])
        subset = 1 << rng.integers(size) if single else rng.integers(1, 2**size - 1)
        columns.append(subset >> VALUES[:, attribute] & 1)
    return np.array(columns)


def clauses(count: int, form: Callable[..., list[tuple[Ints, int]]]) -> Concept:
    """The first clause that holds gives the role, and the rest have role 2."""

    def draw(rng: Rng) -> Ints:
        conditions, roles = zip(*form(*features(rng, count).astype(bool)), strict=True)
        return np.select(conditions, roles, 2)

    return draw


def boolean_catalogue(rng: Rng) -> Ints:
    """Any two to four of the eight corners of three features; then a fourth feature."""
    a, b, c, d = features(rng, 4)
    corners = rng.permutation(8)[: rng.integers(2, 5)]
    return np.select([np.isin(a + 2 * b + 4 * c, corners), d > 0], [0, 1], 2)


def weighted_features(rng: Rng) -> Ints:
    """Two strong cues and two weak ones add up to low, middling or high."""
    return np.digitize(np.array([2, 2, 1, 1]) @ features(rng, 4), [2, 4])


def attended_exemplars(rng: Rng) -> Ints:
    """The summed similarity to three exemplars of each kind, with unequal attention."""
    attention = 8 * rng.dirichlet(np.ones(len(SIZES)))
    exemplars = VALUES[CELL_WORLD.spawn(rng, 9)]
    similarity = np.exp(-(VALUES[:, None] != exemplars).astype(float) @ attention)
    return similarity.reshape(-1, 3, 3).sum(axis=2).argmax(axis=1)


def remembered_exceptions(rng: Rng) -> Ints:
    """One attribute decides, but for two small groups that share three values."""
    attribute = rng.integers(len(SIZES) - 1)
    roles = rng.integers(3, size=SIZES[attribute])[VALUES[:, attribute]]
    for cell in CELL_WORLD.spawn(rng, 2):
        shared = rng.permutation(len(SIZES))[:3]
        roles[(VALUES[:, shared] == VALUES[cell, shared]).all(axis=1)] = rng.integers(3)
    return roles


def context(rng: Rng) -> Ints:
    """One feature says which of two others to go by."""
    a, b, c = features(rng, 3)
    roles = rng.permutation([0, 1, 2, int(rng.integers(3))])
    return roles[np.where(a, b, 2 + c)]


def relation(rng: Rng) -> Ints:
    """The two colours are the same or a feature holds; then another feature."""
    a, b = features(rng, 2)
    return np.select([(VALUES[:, 2] == VALUES[:, 3]) | (a > 0), b > 0], [0, 1], 2)


def exactly_so_many(rng: Rng) -> Ints:
    """Exactly one of four features, exactly two, or any other number."""
    count = features(rng, 4).sum(axis=0)
    return np.select([count == 1, count == 2], [0, 1], 2)


FRESH: dict[str, Concept] = {
    "joint denial": clauses(3, lambda a, b, c: [(~a & ~b, 0), (c, 1)]),
    "exclusion": clauses(2, lambda a, b: [(a & ~b, 0), (b & ~a, 1)]),
    "two disjunctions": clauses(4, lambda a, b, c, d: [(a | b, 0), (c | d, 1)]),
    "disjunctive normal form": clauses(4, lambda a, b, c, d: [((a & b) | (~b & c & d), 0), (a, 1)]),
    "correlated features": clauses(4, lambda a, b, c, d: [((a == b) & c, 0), (d, 1)]),
    "fast and frugal tree": clauses(4, lambda a, b, c, d: [(a, 0), (b, 1), (c, 2), (d, 0)]),
    "Boolean catalogue": boolean_catalogue,
    "weighted features": weighted_features,
    "attended exemplars": attended_exemplars,
    "remembered exceptions": remembered_exceptions,
    "context": context,
    "relation": relation,
    "exactly so many": exactly_so_many,
}


def draw_kinds(concept: Concept, rng: Rng) -> Ints:
    """The kind of each cell, under the first draw in which every kind covers 12% of spawns."""
    while np.bincount(roles := concept(rng), CELL_WORLD.share, 3).min() < 0.12:
        pass
    return rng.permutation(3)[roles]
