"""The conditions that concepts are made of: tests, matches and likenesses, numbered in a row."""

import functools
import itertools
import math

import numpy as np

from bioenv.rules.conditions import AtLeast, Condition, Is, Mask, Match
from bioenv.rules.grammar.examples import Examples
from bioenv.rules.grammar.probes import every_combination
from bioenv.rules.grammar.rowsets import RowSets, n_words, to_sets
from bioenv.rules.grammar.tests import Tests, is_listed, tests_on
from bioenv.world import Floats, Ints, World

_MOST_MATCHES = 128
_MOST_PROTOTYPES = 2048


def shared(first: Ints, second: Ints) -> Ints:
    """(first, second): how many attributes two rows have in common."""
    counts = np.zeros((len(first), len(second)), np.uint8)
    for a, b in zip(first.T, np.ascontiguousarray(second.T), strict=True):
        counts += (a[:, None] == b).view(np.uint8)
    return counts


class Matches:
    """Pairs of attributes whose values can be the same. The second half are the negations."""

    def __init__(self, world: World) -> None:
        found = []
        for i, j in _near_pairs(len(world.attributes)):
            a, b = world.attributes[i], world.attributes[j]
            fewer = min(len(a.values), len(b.values))
            if fewer > 2:  # between two values, a match is an exclusive or
                common = len(set(a.values) & set(b.values))
                if common > 1:
                    found.append((i, j, Match(a, b), (common / fewer) ** 2))
                if 1 < common < fewer == len(a.values) == len(b.values):
                    found.append((i, j, Match(a, b, by_place=True), 0.25))
            if len(found) >= _MOST_MATCHES:
                break
        self._matches = [match for _, _, match, _ in found]
        self.columns = np.array([pair[:2] for pair in found], np.intp).reshape(-1, 2)
        self.prior = np.outer([0.85, 0.15], [weight for *_, weight in found]).ravel()
        self._twins = [_twins(match) for match in self._matches]

    def __len__(self) -> int:
        return len(self.prior)

    def holds(self, values: Ints, which: Ints) -> Mask:
        pairs = zip(self._twins, self.columns.tolist(), strict=True)
        same = np.array([twins[values[:, i]] == values[:, j] for twins, (i, j) in pairs])
        return np.concatenate([same, ~same])[which]

    def condition(self, index: int) -> Condition:
        negated, place = divmod(index, len(self._matches))
        return ~self._matches[place] if negated else self._matches[place]


def _near_pairs(count: int) -> list[tuple[int, int]]:
    return [(i, i + gap) for gap in range(1, min(count, 9)) for i in range(count - gap)]


def _twins(match: Match) -> Ints:
    """For each value of the first attribute, and an unknown one, its like in the second."""
    place_of = {name: place for place, name in enumerate(match.second.values)}
    names = enumerate(match.first.values)
    return np.array([*(p if match.by_place else place_of.get(name, -2) for p, name in names), -2])


class Likenesses:
    """A row shares at least so many attributes with a prototype. Only small worlds have these."""

    def __init__(self, world: World) -> None:
        self.attributes = world.attributes
        self.prototypes: Ints = np.empty((0, len(world.sizes)), np.int16)
        self.prior: Floats = np.empty(0)
        if len(world.sizes) < 4:  # the concepts of three tests say the same
            return
        if not world.is_table and len(world.spawnable) <= _MOST_PROTOTYPES:
            self.prototypes = world.values[world.spawnable]
            self.prior = world.share[world.spawnable]
        elif math.prod(world.sizes) <= _MOST_PROTOTYPES:
            self.prototypes = np.array(list(itertools.product(*map(range, world.sizes))), np.int16)
            self.prior = np.full(len(self.prototypes), 1 / len(self.prototypes))

    @functools.cached_property
    def chances(self) -> Floats:
        """That a random row shares at least 0, 1, ... attributes with a prototype."""
        each = ([1 - 1 / len(a.values), 1 / len(a.values)] for a in self.attributes)
        return functools.reduce(np.convolve, each, np.ones(1))[::-1].cumsum()[::-1]

    def index(self, count: int) -> Ints:
        """For each prototype, the likeness that asks for `count` attributes."""
        return (count - 1) * len(self.prototypes) + np.arange(len(self.prototypes))

    def __len__(self) -> int:
        return len(self.prototypes) * len(self.attributes)

    def holds(self, values: Ints, which: Ints) -> Mask:
        fewer, prototype = np.divmod(which, len(self.prototypes))
        if len(which) > len(self.prototypes):
            counts = shared(self.prototypes, values).take(prototype, axis=0)
        else:
            counts = shared(self.prototypes[prototype], values)
        return counts > fewer.astype(np.uint8)[:, None]

    def condition(self, index: int) -> Condition:
        fewer, prototype = divmod(index, len(self.prototypes))
        pairs = zip(self.attributes, self.prototypes[prototype].tolist(), strict=True)
        return AtLeast(fewer + 1, tuple(Is(a, frozenset({value})) for a, value in pairs))


class Atoms:
    def __init__(self, world: World, tests: tuple[Tests, ...]) -> None:
        matches, likenesses = Matches(world), Likenesses(world)
        self.tests, self.matches, self.likenesses = tests, matches, likenesses
        self._every_combination = every_combination(world)
        self._groups: list[Tests | Matches | Likenesses] = [*tests, matches, likenesses]
        self.starts = np.cumsum([0, *map(len, self._groups)])
        self.first_match, self.first_likeness = self.starts[-3:-1].tolist()

    @functools.cached_property
    def any_set(self) -> Floats:
        return np.concatenate([tests.any_set for tests in self.tests])

    @functools.cached_property
    def plain(self) -> Floats:
        return np.concatenate([tests.plain for tests in self.tests])

    @functools.cached_property
    def columns(self) -> Ints:
        """The attribute that each test or match looks at first, and -1 for a likeness."""
        of_tests = np.repeat(np.arange(len(self.tests)), [len(tests) for tests in self.tests])
        of_matches = np.tile(self.matches.columns[:, 0], 2)
        return np.concatenate([of_tests, of_matches, np.full(len(self.likenesses), -1)])

    @functools.cached_property
    def positive(self) -> Ints:
        """The tests and matches, without their negations."""
        starts = self.starts[:-1].tolist()
        return np.concatenate([np.arange(a, (a + b) // 2) for a, b in itertools.pairwise(starts)])

    def holds(self, values: Ints, which: Ints) -> Mask:
        """(which, rows), for atoms in rising order."""
        masks = np.empty((len(which), len(values)), bool)
        bounds = itertools.pairwise(which.searchsorted(self.starts).tolist())
        for group, start, (low, high) in zip(self._groups, self.starts, bounds, strict=False):
            if low < high:
                masks[low:high] = group.holds(values, which[low:high] - start)
        return masks

    def sets(self, values: Ints, which: Ints | None = None) -> RowSets:
        """(atoms, words). If `which` is given, the others may be left blank."""
        if values is self._every_combination:
            return self._sets_of_every_combination
        is_wanted = np.full(self.starts[-1], which is None)
        is_wanted[slice(0) if which is None else which] = True
        sets = np.zeros((len(is_wanted), n_words(len(values))), np.uint64)
        sets[is_wanted] = to_sets(self.holds(values, is_wanted.nonzero()[0]))
        return sets

    @functools.cached_property
    def _sets_of_every_combination(self) -> RowSets:
        assert self._every_combination is not None
        return self.sets(self._every_combination.copy())

    def condition(self, index: int) -> Condition:
        place = int(self.starts.searchsorted(index, side="right")) - 1
        return self._groups[place].condition(int(index - self.starts[place]))


def atoms_for(world: World, examples: Examples) -> Atoms:
    fixed = _fixed_atoms(world)
    if all(map(is_listed, world.attributes)):
        return fixed
    tests = (
        t if is_listed(t.attribute) else tests_on(world, t.column, examples) for t in fixed.tests
    )
    return Atoms(world, tuple(tests))


@functools.lru_cache(maxsize=4)
def _fixed_atoms(world: World) -> Atoms:
    nothing = Examples.none(world)
    tests = (tests_on(world, column, nothing) for column in range(len(world.attributes)))
    return Atoms(world, tuple(tests))
