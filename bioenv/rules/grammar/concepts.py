"""Concepts: the ways to fill a form, such as `a & b`, with atoms."""

import functools
import itertools
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from bioenv.rules.conditions import AtLeast, Condition
from bioenv.rules.grammar.atoms import Atoms
from bioenv.rules.grammar.examples import Examples
from bioenv.rules.grammar.rowsets import RowSets, sizes
from bioenv.world import Floats, Ints

# Takes conditions, or their sets of rows alike. It gives one, or two that never hold together.
Build = Callable[..., Any]


@dataclass(frozen=True, eq=False)
class Choices:
    """Ways to fill a form's slots with atoms."""

    atoms: Ints  # (slots, choices)
    log_prior: Floats  # it sums to less than 1 where the less promising choices are left out


def choices(atoms: Sequence[Ints], prior: Floats) -> Choices:
    return Choices(np.array(atoms, np.intp), np.log(prior / prior.sum()))


class Chooser:
    """Lists the choices of tests: all of them or, where they are too many, the promising ones."""

    def __init__(self, atoms: Atoms, examples: Examples) -> None:
        self.atoms, self.examples = atoms, examples
        self.is_complete = True

    @functools.cached_property
    def _ranked(self) -> Ints:
        """The tests, by how well they tell the kinds apart. No attribute takes every top place."""
        atoms, labelled = self.atoms, self.examples.sets[:, None]
        tests = np.arange(atoms.first_match)
        inside = sizes(atoms.sets(self.examples.values, tests)[tests] & labelled)
        counts = np.array([inside, self.examples.totals[:, None] - inside])
        steps, n_kinds = np.arange(len(self.examples)), len(labelled)
        by_kind, by_side = (np.append(0, np.log(steps + a).cumsum()) for a in (1 / n_kinds, 1))
        fit = (by_kind[counts].sum(axis=1) - by_side[counts.sum(axis=1)]).sum(axis=0)
        promise = fit + np.log(atoms.any_set + atoms.plain + 1e-300)
        best_first = np.argsort(-promise.round(6), kind="stable")
        columns = atoms.columns[best_first]
        grouped = np.argsort(columns, kind="stable")
        place = np.empty_like(tests)
        place[grouped] = tests - atoms.starts[columns[grouped]]
        first_of_attribute = np.zeros(len(atoms.tests), np.intp)
        first_of_attribute[columns[place == 0]] = np.arange(np.count_nonzero(place == 0))
        crowding = (place // 2 + 1) * (first_of_attribute[columns] + 3)
        return best_first[np.argsort(crowding, kind="stable")]

    def tests(self, slots: int, any_set: float, plain: float, most: int, apart: int = 0) -> Choices:
        """Tests on different attributes, all in one style: `any_set` and `plain` are their weights.

        The order of the slots does not count, but for the first `apart` of them.
        """
        atoms = self.atoms
        is_usable = any_set * atoms.any_set + plain * atoms.plain > 0
        usable = np.flatnonzero(is_usable)
        orders = math.factorial(slots - apart)
        if len(usable) ** slots > 4 * most * orders:
            self.is_complete = False
            count = int((1.5 * most * orders) ** (1 / slots) + 0.01)
            usable = np.sort(self._ranked[is_usable[self._ranked]][:count])
        columns = atoms.columns[usable]
        places = np.arange(len(usable))[None]
        for slot in range(1, slots):
            fits = np.logical_and.reduce([columns[row, None] != columns for row in places])
            if slot > apart:
                fits &= columns[places[-1], None] < columns
            earlier, added = np.nonzero(fits)
            places = np.vstack([places[:, earlier], added])
        chosen = usable.take(places)
        prior = any_set * atoms.any_set[chosen].prod(axis=0)
        prior += plain * atoms.plain[chosen].prod(axis=0)
        varied = sum(len(tests) > 0 for tests in atoms.tests)
        total = max(math.perm(varied, slots) / orders, 1) * (any_set + plain)
        return Choices(chosen, np.log(prior / total + 1e-300))


def at_least(count: int, *parts: Any) -> Any:
    """Like `&` and `|`, this works on conditions and on sets of rows alike."""
    if isinstance(parts[0], Condition):
        return AtLeast(count, parts)
    groups = itertools.combinations(parts, count)
    return functools.reduce(np.bitwise_or, (functools.reduce(np.bitwise_and, g) for g in groups))


@dataclass(frozen=True, eq=False)
class Form:
    """A shape of concept, with the ways to fill it."""

    build: Build
    choices: Choices
    length: float = 0  # how long it reads, in tests, if that is not its number of slots

    def parts(self, *slots: Any) -> tuple[Any, ...]:
        built = self.build(*slots)
        return built if isinstance(built, tuple) else (built,)


class ConceptTable:
    """All the concepts of some forms, numbered in a row."""

    def __init__(self, forms: Sequence[Form]) -> None:
        self.forms = forms
        self.starts = np.cumsum([0, *(len(form.choices.log_prior) for form in forms)])
        # Into how many parts a concept divides the items.
        self.ways = 1 + len(forms[0].parts(*np.zeros((len(forms[0].choices.atoms), 1), bool)))
        # The forms of three slots come last.
        self.first_long = self.starts[sum(len(form.choices.atoms) < 3 for form in forms)]
        # A form with fewer slots repeats its last.
        padded = [form.choices.atoms.take(range(3), axis=0, mode="clip") for form in forms]
        self.slots = np.concatenate(padded, axis=1, dtype=np.int32)
        self.uses = 0  # how many sets of labels it has been counted against

    def __len__(self) -> int:
        return int(self.starts[-1])

    def _form_of(self, indices: Any) -> Any:
        return self.starts.searchsorted(indices, side="right") - 1

    def lengths(self, indices: Ints) -> Floats:
        of_forms = np.array([form.length or len(form.choices.atoms) for form in self.forms])
        return of_forms[self._form_of(indices)]

    def sets(self, atom_sets: RowSets, which: Ints | None = None) -> RowSets:
        """(conditions, concepts, ...): the rows of all concepts, or of some in rising order."""
        bounds = (self.starts if which is None else which.searchsorted(self.starts)).tolist()
        sets = np.empty((self.ways - 1, bounds[-1], *atom_sets.shape[1:]), atom_sets.dtype)
        chosen = None if which is None else atom_sets.take(self.slots.take(which, axis=1), axis=0)
        filled: dict[Choices, RowSets] = {}
        for form, (low, high) in zip(self.forms, itertools.pairwise(bounds), strict=True):
            if low == high:
                continue
            if chosen is not None:
                filled[form.choices] = chosen[: len(form.choices.atoms), low:high]
            elif form.choices not in filled:
                filled[form.choices] = atom_sets.take(form.choices.atoms, axis=0)
            for side, part in enumerate(form.parts(*filled[form.choices])):
                sets[side, low:high] = part
        return sets

    def conditions(self, index: int, atoms: Atoms) -> tuple[Condition, ...]:
        form = self.forms[self._form_of(index)]
        return form.parts(*map(atoms.condition, self.slots[: len(form.choices.atoms), index]))


class Concepts:
    """A prior over the concepts of a table, or over those of its first forms."""

    def __init__(self, table: ConceptTable, weights: Sequence[float]) -> None:
        self.table = table
        forms = zip(weights, table.forms, strict=False)
        priors = [(weight, f.choices.log_prior) for weight, f in forms if len(f.choices.log_prior)]
        total = sum(weight for weight, _ in priors)
        self.log_prior = np.concatenate([[], *(math.log(w / total) + p for w, p in priors)])

    @staticmethod
    def of(forms: Sequence[tuple[float, Form]]) -> Concepts:
        return Concepts(ConceptTable([form for _, form in forms]), [weight for weight, _ in forms])

    def __len__(self) -> int:
        return len(self.log_prior)
