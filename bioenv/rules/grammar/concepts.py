"""The concepts of the grammar: every condition of each form, with its prior probability."""

from __future__ import annotations

import functools
import itertools
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from bioenv.cells import ATTRIBUTES, FIRST_BIT, SIZES, SPAWNABLE, VALUES, Floats, Ints
from bioenv.rules.conditions import AtLeast, Condition, Match
from bioenv.rules.families import subset_test
from bioenv.rules.grammar.cellsets import CellSets, SetTable, to_sets

_TESTS = [
    subset_test(attribute, subset)
    for attribute, values in ATTRIBUTES.items()
    for subset in range(1, 2 ** len(values) - 1)
]
_MATCHES = [
    Match("outer_color", "inner_color"),
    Match("outer_shape", "inner_shape"),
    Match("outer_shape", "inner_shape", by_place=True),
]
# Concepts are built from these, and refer to them by index.
ATOMS: list[Condition] = [*_TESTS, *_MATCHES, *(~match for match in _MATCHES)]
_ATOM_SETS = to_sets(np.array([atom.mask() for atom in ATOMS]))

_ATTRIBUTE = np.array([list(ATTRIBUTES).index(test.attribute.name) for test in _TESTS])
_N_VALUES = np.array(SIZES)[_ATTRIBUTE]
_N_CHOSEN = np.array([len(test.values) for test in _TESTS])
# One bit for each attribute that an atom looks at.
_LOOKS_AT = np.array([*(1 << _ATTRIBUTE), *[0b1100, 0b11, 0b11] * 2])

# Ways to choose a test, given its attribute.
ANY_SET = 1 / (2.0**_N_VALUES - 2)
ONE_VALUE = (_N_CHOSEN == 1) / _N_VALUES
ALL_BUT_ONE = (_N_VALUES - _N_CHOSEN == 1) / _N_VALUES
VALUE_OR_NOT = 0.7 * ONE_VALUE + 0.3 * ALL_BUT_ONE


@dataclass(frozen=True, eq=False)
class Choices:
    """Ways to fill a form's slots with atoms, each with its probability."""

    atoms: Ints  # (choices, slots)
    prior: Floats


def distinct_tests(slots: int, *styles: Floats, apart: int = 0) -> Choices:
    """Tests on different attributes, all chosen in one of the styles.

    The order of the slots does not count, but for the first `apart` of them.
    """
    usable = np.sum(styles, axis=0) > 0
    by_attribute = [np.flatnonzero(usable & (a == _ATTRIBUTE)) for a in range(len(SIZES))]
    grids = [
        np.stack(np.meshgrid(*(by_attribute[a] for a in attributes)), axis=-1).reshape(-1, slots)
        for attributes in itertools.permutations(range(len(SIZES)), slots)
        if list(attributes[apart:]) == sorted(attributes[apart:])
    ]
    atoms = np.concatenate(grids)
    return Choices(atoms, np.sum([math.prod(style[atoms.T]) for style in styles], axis=0))


def value_sets() -> Choices:
    """Two tests that share out one attribute's values among three non-empty sets."""
    pairs = [
        (i, j)
        for (i, a), (j, b) in itertools.permutations(enumerate(_TESTS), 2)
        if a.attribute == b.attribute and b.values < (~a).values
    ]
    atoms = np.array(pairs)
    return Choices(atoms, 3.0 ** -_N_VALUES[atoms[:, 0]])


def matches(*, and_test: bool = False) -> Choices:
    atoms = np.arange(len(_TESTS), len(ATOMS))[:, None]
    prior = np.outer([0.85, 0.15], [0.7, 0.12, 0.18]).ravel()
    if not and_test:
        return Choices(atoms, prior)
    other = distinct_tests(1, ANY_SET, VALUE_OR_NOT)
    pairs = np.array(list(itertools.product(atoms[:, 0], other.atoms[:, 0])))
    return Choices(pairs, np.outer(prior, other.prior).ravel())


def prototypes() -> Choices:
    """The five values of a cell that spawns."""
    single = np.flatnonzero(_N_CHOSEN == 1)
    atoms = single[VALUES[SPAWNABLE] + FIRST_BIT]
    return Choices(atoms, np.ones(len(atoms)))


def at_least(count: int, *parts: Any) -> Any:
    """Like `&` and `|`, this works on conditions and on sets of cells alike."""
    if isinstance(parts[0], Condition):
        return AtLeast(count, parts)
    groups = itertools.combinations(parts, count)
    return functools.reduce(np.bitwise_or, (functools.reduce(np.bitwise_and, g) for g in groups))


@dataclass(frozen=True, eq=False)
class Form:
    """A shape of concept, such as `a & b`, with the ways to fill it."""

    build: Callable[..., Any]
    choices: Choices

    def sets(self) -> CellSets:
        return self.build(*(_ATOM_SETS.take(slot, axis=0) for slot in self.choices.atoms.T))


class Concepts:
    """All the concepts of some forms, each form with its weight in the prior."""

    def __init__(self, forms: Sequence[tuple[float, Form]]) -> None:
        self._forms = [form for _, form in forms]
        counts = [len(form.choices.prior) for form in self._forms]
        self._starts = np.cumsum([0, *counts])
        prior = np.concatenate([w * f.choices.prior / f.choices.prior.sum() for w, f in forms])
        self.log_prior = np.log(prior / prior.sum())
        self.table = SetTable(np.concatenate([form.sets() for form in self._forms]))
        self.n_tests = np.repeat([form.choices.atoms.shape[1] for form in self._forms], counts)
        self.looks_at = np.concatenate(
            [functools.reduce(np.bitwise_or, _LOOKS_AT[f.choices.atoms.T]) for f in self._forms]
        )

    def condition(self, index: int) -> Condition:
        place = int(np.searchsorted(self._starts, index, side="right")) - 1
        form = self._forms[place]
        return form.build(*(ATOMS[a] for a in form.choices.atoms[index - self._starts[place]]))
