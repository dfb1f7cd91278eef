"""The tests on one attribute that a rule may use, each with its prior probability."""

import functools
import itertools
from dataclasses import dataclass

import numpy as np

from bioenv.rules.conditions import Is, Mask
from bioenv.rules.grammar.examples import Examples
from bioenv.world import Attribute, Floats, Ints, World

MOST_LISTED = 6  # values; with more, there are too many sets to list them all
_MOST_SINGLE_VALUES = 24
_DRAWN_SETS = 24


@dataclass(frozen=True, eq=False)
class Tests:
    """Sets of one attribute's values. The second half are the negations of the first."""

    column: int
    attribute: Attribute
    members: Mask  # (tests, values + 1): an unknown value is -1, so it reads the last place
    any_set: Floats  # the prior of someone who may name any set
    plain: Floats  # and of someone who names one value, or one threshold

    def __len__(self) -> int:
        return len(self.members)

    def holds(self, values: Ints, which: Ints) -> Mask:
        return self.members[which].take(values[:, self.column], axis=1)

    def condition(self, index: int) -> Is:
        return Is(self.attribute, frozenset(np.flatnonzero(self.members[index, :-1]).tolist()))


def is_listed(attribute: Attribute) -> bool:
    """Whether its tests are the same whatever the labels."""
    return bool(attribute.edges) or len(attribute.values) <= MOST_LISTED


def tests_on(world: World, column: int, examples: Examples) -> Tests:
    attribute = world.attributes[column]
    size = len(attribute.values)
    if attribute.edges:
        sets, any_set = _runs_of_bands(size, attribute.n_bands)
    elif is_listed(attribute):
        sets, any_set = _all_sets(size)
    else:
        sets, any_set = _promising_sets(world, column, examples)
    sets, any_set = np.concatenate([sets, ~sets]), np.tile(any_set, 2)
    named = sets.sum(axis=1)
    plain = (0.7 * (named == 1) + 0.3 * (named == size - 1)) / size
    if attribute.edges:
        changes = np.count_nonzero(np.diff(sets[:, : attribute.n_bands]), axis=1)
        thresholds = (changes == 1) / np.count_nonzero(changes == 1)
        plain, any_set = 0.7 * thresholds + 0.3 * plain, 0.5 * thresholds + 0.5 * any_set
    unknown = (2 * named > size) & (not attribute.edges)  # as in `Is.mask`
    return Tests(column, attribute, np.column_stack([sets, unknown]), any_set, plain)


def _one_of_each_pair(sets: Mask, prior: Floats) -> tuple[Mask, Floats]:
    """Of a set and its negation, the smaller stands for both. Repeats add up."""
    size, named = sets.shape[1], sets.sum(axis=1)
    sets = sets ^ ((2 * named > size) | ((2 * named == size) & sets[:, -1]))[:, None]
    merged: dict[bytes, float] = {}
    for row, weight in zip(sets, prior.tolist(), strict=True):
        merged[row.tobytes()] = merged.get(row.tobytes(), 0) + weight
    merged.pop(bytes(size), None)
    distinct = np.frombuffer(b"".join(merged), bool).reshape(-1, size)
    return distinct, np.array(list(merged.values()))


@functools.cache
def _all_sets(size: int) -> tuple[Mask, Floats]:
    sets = np.arange(1, 2 ** (size - 1))[:, None] >> np.arange(size) & 1 > 0
    return _one_of_each_pair(sets, np.full(len(sets), 0.5 / max(len(sets), 1)))


@functools.cache
def _runs_of_bands(size: int, n_bands: int) -> tuple[Mask, Floats]:
    """Numbers are tested against one edge or two. A missing value may join either side of one."""
    runs = [
        (low, high)
        for low, high in itertools.combinations(range(n_bands + 1), 2)
        if n_bands <= 12 or low == 0 or high in (n_bands, low + 1)
    ]
    sets = np.array([[low <= value < high for value in range(size)] for low, high in runs])
    sets, _ = _one_of_each_pair(sets, np.ones(len(sets)))
    return sets, np.full(len(sets), 0.5 / len(sets))


def _promising_sets(world: World, column: int, examples: Examples) -> tuple[Mask, Floats]:
    """The commonest single values, and a sample of the sets that part some kinds from the others.

    A drawn set's prior is divided by its chance to be drawn, so that it stands for those left out.
    """
    size, rng = world.sizes[column], np.random.default_rng(column)
    counts = np.zeros((world.n_kinds, size + 1))
    np.add.at(counts, (examples.kinds, examples.values[:, column]), 1)
    counts = counts[:, :size]
    totals = counts.sum(axis=0)
    # A rule about a table should not name values that no label shows.
    named = np.flatnonzero(totals) if world.is_table else np.arange(size)

    sides = rng.random((_DRAWN_SETS, world.n_kinds)) < 0.5
    sides[::2] = np.arange(_DRAWN_SETS // 2)[:, None] % world.n_kinds == np.arange(world.n_kinds)
    inside = np.einsum("sk,kv->sv", sides, counts[:, named])
    chance = (inside + 0.05) / (totals[named] + 0.1)
    # Every other draw covers one kind: it has each value that the kind shows. Of the others, the
    # rarer a value, the less it says that the kind does not.
    absent = (1 - inside.sum(axis=1, keepdims=True) / (totals.sum() + 1)) ** totals[named]
    chance[::2] = np.where(inside > 0, 0.99, (absent / (1 + absent)).clip(min=0.01))[::2]
    drawn = rng.random(chance.shape) < chance
    either = np.concatenate([chance, 1 - chance])
    log_chance = np.einsum("sv,cv->sc", drawn, np.log(either / (1 - either)))
    log_chance += np.log(2 * (1 - either)).sum(axis=1)  # relative to an even draw

    commonest = np.argsort(-totals, kind="stable")[: min(len(named), _MOST_SINGLE_VALUES)]
    sets = np.zeros((_DRAWN_SETS + len(commonest), size), bool)
    sets[:_DRAWN_SETS, named] = drawn
    sets[_DRAWN_SETS + np.arange(len(commonest)), commonest] = True
    prior = np.exp(-np.logaddexp.reduce(log_chance, axis=1))
    return _one_of_each_pair(sets, np.concatenate([prior, np.zeros(len(commonest))]))
