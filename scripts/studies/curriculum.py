"""The made-up tasks that `meta` is trained on. No real table and no outside concept is used.

On the cells, every rule is checked to be of the right split. Other worlds are drawn afresh for each
batch, and get random rules or rows that fall into noisy clusters, as those of real tables do.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from bioenv.cells import CELL_WORLD
from bioenv.rules import FAMILIES
from bioenv.splits import draw_from, split_of_kinds
from bioenv.world import Bits, Ints

Rng = np.random.Generator

N_QUERIES = 32
VECTORS_IN_A_BATCH = 5000  # so that large worlds come in smaller batches, at about the same cost


class Batch(NamedTuple):
    """Tasks of one size. The last `N_QUERIES` rows of each are the queries."""

    bits: Bits
    kinds: Ints
    sizes: tuple[int, ...]
    n_kinds: int


def random_test(values: Ints, sizes: Ints, attribute: int, rng: Rng, narrow: bool) -> Ints:
    size = sizes[attribute]
    subset = 1 << rng.integers(size) if narrow else rng.integers(1, 2**size - 1)
    return (subset >> values[:, attribute]) & 1


def random_rule(values: Ints, sizes: Ints, n_kinds: int, rng: Rng) -> Ints:
    """The kinds of rows under a random list of formulas, a random tree, or random prototypes."""
    narrow, form = rng.random() < 0.5, rng.random()
    if form < 0.12:
        prototypes = values[rng.integers(len(values), size=n_kinds + rng.poisson(1))]
        nearest = (values[:, None] == prototypes).sum(axis=2).argmax(axis=1)
        return rng.permutation(len(prototypes))[nearest] % n_kinds
    attributes = iter(np.resize(rng.permutation(len(sizes)), 200).tolist())
    tests: list[Ints] = []

    def test() -> Ints:
        """A test on a new attribute, or now and then one that the rule has used already."""
        if len(tests) > 1 and rng.random() < 0.25:
            return tests[rng.integers(len(tests))] ^ rng.integers(2)
        tests.append(random_test(values, sizes, next(attributes), rng, narrow))
        return tests[-1] ^ (rng.random() < 0.15)

    def formula(n_tests: int) -> Ints:
        if n_tests == 1:
            return test()
        join = (np.bitwise_and, np.bitwise_and, np.bitwise_or, np.bitwise_xor)[rng.integers(4)]
        left = int(rng.integers(1, n_tests))
        return join(formula(left), formula(n_tests - left))

    n_leaves = n_kinds + min(rng.poisson(0.35), 3)
    leaves = np.zeros(len(values), int)
    for leaf in range(1, n_leaves):
        parent = 0 if form < 0.75 else rng.integers(leaf)
        holds = formula(int(rng.choice([1, 2, 3, 4], p=[0.52, 0.3, 0.15, 0.03])))
        leaves[(leaves == parent) & (holds == 1)] = leaf
    return rng.permutation(n_leaves)[leaves] % n_kinds


def fair_rule(values: Ints, sizes: Ints, n_kinds: int, rng: Rng, least: float) -> Ints:
    """A random rule that gives each kind `least` of the rows, if a few tries find one."""
    for _ in range(8):
        kinds = random_rule(values, sizes, n_kinds, rng)
        if np.bincount(kinds, minlength=n_kinds).min() >= least * len(kinds):
            break
    return kinds


def clustered_rows(n_rows: int, sizes: Ints, n_kinds: int, rng: Rng) -> tuple[Ints, Ints]:
    """Rows from clusters, each with a kind and its own leanings on some of the attributes."""
    n_clusters = n_kinds + rng.poisson(rng.choice([0.3, 1, 3]) * n_kinds**0.5)
    shape = (n_clusters, len(sizes), sizes.max())
    strength = np.exp(rng.uniform(-0.7, 1.6)) * rng.gamma(2, 0.5, len(sizes))
    strength *= rng.random(len(sizes)) < rng.uniform(0.3, 1.2)
    leanings = rng.normal(size=shape) * strength[:, None]
    if rng.random() < 0.5:  # the clusters of a kind resemble each other
        leanings = (leanings + leanings[np.arange(n_clusters) % n_kinds]) / 2**0.5
    leanings += rng.normal(size=shape[1:]) * rng.uniform(0, 1.5)
    leanings[:, np.arange(shape[2]) >= sizes[:, None]] = -np.inf
    clusters = rng.choice(n_clusters, n_rows, p=rng.dirichlet([rng.uniform(1.5, 6)] * n_clusters))
    values = (leanings[clusters] + rng.gumbel(size=(n_rows, *shape[1:]))).argmax(axis=2)
    return values, clusters % n_kinds


def graded_kinds(values: Ints, sizes: Ints, n_kinds: int, rng: Rng) -> Ints:
    """Kinds as grades of a noisy score, to which attributes add and on which some have a veto."""
    worth = rng.normal(size=(len(sizes), sizes.max())) * rng.gamma(0.8, size=(len(sizes), 1))
    parts = worth[np.arange(len(sizes)), values]
    score = parts.sum(axis=1) + rng.uniform(0, 3) * parts.min(axis=1)
    score += rng.normal(size=len(score)) * score.std() * rng.uniform(0, 0.8) ** 2
    cuts = np.quantile(score, rng.dirichlet([2.5] * n_kinds).cumsum()[:-1].clip(0, 1))
    return rng.permutation(n_kinds)[np.digitize(score, cuts)]


def mislabel(kinds: Ints, n_kinds: int, rng: Rng, share_of_tasks: float) -> Ints:
    rates = rng.uniform(0, 0.2, (len(kinds), 1)) * (rng.random((len(kinds), 1)) < share_of_tasks)
    return np.where(rng.random(kinds.shape) < rates, rng.integers(n_kinds, size=kinds.shape), kinds)


def batch_size(n_labels: int, n_values: int, n_kinds: int) -> int:
    return max(2, VECTORS_IN_A_BATCH // ((n_labels + n_values) * n_kinds))


class Curriculum:
    """An endless supply of batches. The rules for the cells are drawn once, from `rng`."""

    def __init__(self, rng: Rng, split: str, n_rules: int) -> None:
        self.family_share = 0.4  # of the tasks on the cells
        world, families = CELL_WORLD, tuple(FAMILIES)
        self.family_rules = np.array(
            [
                draw_from(split, families[index % len(families)], rng)[0].kinds
                for index in range(n_rules)
            ]
        )
        others: list[Ints] = []
        while len(others) < n_rules:
            kinds = random_rule(world.values, np.array(world.sizes), world.n_kinds, rng)
            shares = np.bincount(kinds, world.share, world.n_kinds)
            if shares.min() >= 0.1 and split_of_kinds(kinds, world) == split:
                others.append(kinds.astype(np.int8))
        self.other_rules = np.array(others)

    def batch(self, rng: Rng) -> Batch:
        draws: list[Callable[[Rng], Batch]] = [self.cells, self.ruled_world, self.table]
        return draws[rng.choice(len(draws), p=[0.62, 0.13, 0.25])](rng)

    def cells(self, rng: Rng) -> Batch:
        world = CELL_WORLD
        n_labels = 15 if rng.random() < 0.6 else int(np.exp(rng.uniform(0.3, 4.2)))
        n_tasks = batch_size(n_labels, world.n_bits, world.n_kinds)
        chosen = rng.integers(len(self.family_rules), size=n_tasks)
        of_family = rng.random((n_tasks, 1)) < self.family_share
        rules = np.where(of_family, self.family_rules[chosen], self.other_rules[chosen])
        cells = np.array([world.spawn_distinct(rng, n_labels + N_QUERIES) for _ in rules])
        kinds = mislabel(np.take_along_axis(rules, cells, axis=1), world.n_kinds, rng, 0.06)
        return Batch(world.bits[cells], kinds, tuple(world.sizes), world.n_kinds)

    def ruled_world(self, rng: Rng) -> Batch:
        sizes = rng.integers(2, rng.integers(3, 8), size=rng.integers(3, 11))

        def task(n_rows: int, n_kinds: int) -> tuple[Ints, Ints]:
            values = rng.integers(sizes, size=(n_rows, len(sizes)))
            return values, fair_rule(values, sizes, n_kinds, rng, 0.25 / n_kinds)

        return _batch_of(task, sizes, int(rng.choice([2, 2, 2, 3, 3, 4, 5])), rng, 0.3)

    def table(self, rng: Rng) -> Batch:
        n_attributes = int(np.exp(rng.uniform(np.log(2), np.log(30))))
        sizes = 2 + rng.poisson(rng.choice([0.3, 1, 3]) * rng.gamma(2, 0.5, n_attributes)).clip(
            0, 10
        )

        def task(n_rows: int, n_kinds: int) -> tuple[Ints, Ints]:
            values, kinds = clustered_rows(n_rows, sizes, n_kinds, rng)
            form = rng.random()
            if form < 0.15:
                values = rng.integers(sizes, size=values.shape)
            if form < 0.3:
                kinds = graded_kinds(values, sizes, n_kinds, rng)
            elif form < 0.42:
                kinds = fair_rule(values, sizes, n_kinds, rng, 0.15 / n_kinds)
            return values, kinds

        return _batch_of(task, sizes, int(rng.choice([2, 2, 2, 2, 2, 3, 3, 4, 5, 7, 12])), rng, 0.4)


def _batch_of(
    task: Callable[[int, int], tuple[Ints, Ints]], sizes: Ints, n_kinds: int, rng: Rng, noisy: float
) -> Batch:
    n_labels = int(np.exp(rng.uniform(np.log(8), np.log(128))))
    tasks = [
        task(n_labels + N_QUERIES, n_kinds)
        for _ in range(batch_size(n_labels, int(sizes.sum()), n_kinds))
    ]
    values, kinds = (np.array(part) for part in zip(*tasks, strict=True))
    bits = np.eye(sizes.sum(), dtype=np.int8)[values + sizes.cumsum() - sizes].sum(2, dtype=np.int8)
    return Batch(bits, mislabel(kinds, n_kinds, rng, noisy), tuple(sizes.tolist()), n_kinds)
