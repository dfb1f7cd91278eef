"""Rules for the cells that no short rule expresses. `bayes` was designed with these in view."""

import numpy as np

from bioenv.cells import BITS, CELL_WORLD, CELLS
from bioenv.rules import Clause, Rule
from bioenv.rules.conditions import exactly
from bioenv.rules.families import Family, draw_tests
from bioenv.splits.concepts import Rng, chain, exemplars
from bioenv.world import Floats, Ints


def from_table(kinds: Ints) -> Rule:
    return Rule(tuple(Clause(exactly(cell), int(kinds[cell])) for cell in range(len(CELLS))))


def lookup(n_attributes: int) -> Family:
    """An arbitrary kind for each combination of some attributes' values."""

    def draw(rng: Rng) -> Rule:
        axes = rng.permutation(len(CELL_WORLD.sizes))[:n_attributes]
        kinds = rng.integers(3, size=np.take(CELL_WORLD.sizes, axes))
        return from_table(kinds[tuple(CELL_WORLD.by_attribute[axes])])

    return draw


def long_list(rng: Rng) -> Rule:
    clauses = [
        Clause(a & b, int(rng.integers(3))) for a, b in (draw_tests(rng, 2) for _ in "abcde")
    ]
    return Rule(tuple(clauses), int(rng.integers(3)))


def weighted_cues(rng: Rng) -> Rule:
    return from_table((BITS @ rng.normal(size=(BITS.shape[1], 3))).argmax(axis=1))


def thirds(score: Floats, rng: Rng) -> Rule:
    cuts = np.quantile(score, [1 / 3, 2 / 3], weights=CELL_WORLD.share, method="inverted_cdf")
    return from_table(rng.permutation(3)[np.digitize(score, cuts)])


def random_network(rng: Rng) -> Rule:
    hidden = np.tanh(BITS @ rng.normal(size=(BITS.shape[1], 6)))
    return from_table((hidden @ rng.normal(size=(6, 3))).argmax(axis=1))


LONG: dict[str, Family] = {
    "five clauses": long_list,
    "table of two attributes": lookup(2),
    "weighted cues": weighted_cues,
    "random network": random_network,
    "table of three attributes": lookup(3),
    "thirds of a weighted sum": lambda rng: thirds(BITS @ rng.normal(size=BITS.shape[1]), rng),
    "three exemplars a kind": exemplars(3),
    "five tests": chain(5, lambda a, b, c, d, e: [((a & b) | (c & d), 0), (e ^ a, 1)]),
}
