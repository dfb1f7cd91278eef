"""Rules in which a concept parts some kinds from the others, until each kind stands alone.

With three kinds that is "if one concept; else if another; else". A label only matters to the
concepts on the way to its own kind, so each concept is weighed on its own.
"""

from __future__ import annotations

import functools
import itertools
import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from bioenv.rules.conditions import Condition
from bioenv.rules.grammar.concepts import Concepts, Form
from bioenv.rules.grammar.production import Draws, Kinds, Pool, Production, Query, Urn
from bioenv.rules.grammar.rowsets import RowSets, n_words, to_sets
from bioenv.rules.rule import Clause, Rule
from bioenv.world import Ints

Parts = tuple[Kinds, ...]  # the kinds where each condition of a concept holds, and the rest

_MOST_WAYS = 4  # to part many kinds, each time
_MOST_BRANCHES = 40  # after which only the best way is followed


@dataclass(frozen=True, eq=False, kw_only=True)
class Branching(Production):
    first: Concepts
    later: Concepts
    ways: int = 2  # 3 where the first concept has two conditions, such as "one of them" and "both"
    fewer_kinds: float = 0.0  # the prior of leaving out one of two or three kinds
    listed_kinds: int = 3  # up to this many kinds, every way to part them is weighed

    def pools(self, query: Query) -> Iterator[Pool]:
        search, everything = _Search(self, query), query.kinds
        roots = {everything: 0.0}
        if self.fewer_kinds and 1 < len(everything) <= 3:
            for size in range(1, len(everything)):
                log_prior = (len(everything) - size) * math.log(self.fewer_kinds / len(everything))
                roots |= dict.fromkeys(itertools.combinations(everything, size), log_prior)
        for kinds, log_prior in roots.items():
            left_out = len(query.examples) - int(query.examples.totals[list(kinds)].sum())
            if kinds is not everything and left_out > _slack(query):
                continue
            if (len(kinds) > 1 or self.ways == 2) and (root := search.node(kinds, first=True)):
                log_mass = log_prior + root.log_mass - query.miss_cost * left_out
                yield Pool(kinds, log_mass, functools.partial(_Trees, query, root, log_prior))


def _slack(query: Query) -> int:
    """A concept with more misses than this above the best has no weight worth the time."""
    return 1 + len(query.examples) // 40


def _counts(concepts: Concepts, query: Query) -> Ints:
    """(conditions, kinds, concepts): how many labels of each kind meet each condition."""
    if concepts not in query.counts:
        by_form = [_form_counts(form, query) for form in concepts.forms]
        query.counts[concepts] = np.concatenate(by_form, axis=2)
    return query.counts[concepts]


def _form_counts(form: Form, query: Query) -> Ints:
    if form not in query.counts:
        labelled, small = query.examples.sets, np.int8 if len(query.examples) < 128 else np.int16
        counts = None
        for word in range(labelled.shape[1]):
            sets = np.array(form.sets(np.ascontiguousarray(query.atom_sets[:, word])))
            found = np.bitwise_count(sets[:, None] & labelled[:, word, None]).view(np.int8)
            counts = found.astype(small, copy=False) if counts is None else counts + found
        assert counts is not None
        query.counts[form] = counts
    return query.counts[form]


class _Branch:
    """One way to part a node's kinds, with the concepts that miss few labels in that role."""

    def __init__(self, concepts: Concepts, parts: Parts, query: Query) -> None:
        self.concepts, self.parts = concepts, parts
        *named, rest = parts
        counts, totals = _counts(concepts, query), query.examples.totals
        misses = np.full(
            len(concepts), sum(totals[k] for part in named for k in part), counts.dtype
        )
        for inside, part in zip(counts, named, strict=True):
            for kind in part:
                misses -= inside[kind]
            for kind in rest:
                misses += inside[kind]
        self.indices = np.flatnonzero(
            misses <= min(int(misses.min()) + _slack(query), misses.max())
        )
        self.score = concepts.log_prior[self.indices] + _log_prior(parts)
        if query.test_cost:
            self.score -= query.test_cost * concepts.lengths(self.indices)
        self.urn = Urn(self.score - query.miss_cost * misses[self.indices])


def _log_prior(parts: Parts) -> float:
    """Each choice of the parts' sizes is as likely as another, and then each choice of kinds."""
    n_kinds = sum(map(len, parts))
    n_sizes = math.comb(n_kinds - 1, len(parts) - 1) if n_kinds > 3 else 1
    arrangements = math.lgamma(n_kinds + 1) - sum(math.lgamma(len(part) + 1) for part in parts)
    return -math.log(n_sizes) - arrangements


@dataclass(eq=False)
class _Node:
    """Some kinds that are still to be told apart."""

    kinds: Kinds
    branches: list[tuple[_Branch, list[_Node]]]

    @functools.cached_property
    def urn(self) -> Urn:
        masses = (b.urn.log_mass + sum(n.log_mass for n in nodes) for b, nodes in self.branches)
        return Urn(np.fromiter(masses, float))

    @property
    def log_mass(self) -> float:
        return self.urn.log_mass if self.branches else 0.0


class _Search:
    def __init__(self, production: Branching, query: Query) -> None:
        self.production, self.query = production, query
        self._nodes: dict[tuple[Kinds, bool], _Node] = {}
        self._n_branches = 0

    def node(self, kinds: Kinds, first: bool = False) -> _Node | None:
        concepts = self.production.first if first else self.production.later
        ways = self.production.ways if first else 2
        if len(kinds) == 1:
            return _Node(kinds, [])
        if len(kinds) < ways or not len(concepts):
            return None
        if (kinds, first) not in self._nodes:
            listed = len(kinds) <= self.production.listed_kinds
            partings = _every_parting(kinds, ways) if listed else self._best(concepts, kinds)
            self._n_branches += len(partings)
            branches = []
            for parts in partings:
                nodes = [node for part in parts if (node := self.node(part))]
                branches.append((_Branch(concepts, parts, self.query), nodes))
            self._nodes[kinds, first] = _Node(kinds, branches)
        return self._nodes[kinds, first]

    def _best(self, concepts: Concepts, kinds: Kinds) -> list[Parts]:
        """The partings of the best concepts: each kind goes where most of its labels do."""
        query = self.query
        inside = _counts(concepts, query)[:, kinds]
        totals = query.examples.totals[list(kinds), None].astype(inside.dtype)
        counts = np.concatenate([inside, [totals - inside.sum(axis=0, dtype=inside.dtype)]])
        most = counts.max(axis=0)
        # A part that no kind prefers must take the kind that loses least by it.
        right = most.sum(axis=0) - (most - counts).min(axis=1).sum(axis=0)
        promise = (concepts.log_prior + query.miss_cost * right).round(6)
        wanted = _MOST_WAYS if self._n_branches < _MOST_BRANCHES else 1
        shortlist = np.flatnonzero(promise >= promise.max() - 2 * query.miss_cost - 2)
        found: dict[Parts, None] = {}
        for concept in shortlist[np.argsort(-promise[shortlist], kind="stable")[: 4 * wanted]]:
            votes = counts[:, :, concept] + query.rng.random(counts.shape[:2])
            sides = votes.argmax(axis=0)
            for side in range(len(votes)):
                if side not in sides:
                    can_move = np.bincount(sides)[sides] > 1
                    sides[np.where(can_move, votes.max(axis=0) - votes[side], np.inf).argmin()] = (
                        side
                    )
            found[_parts(kinds, sides.tolist(), len(votes))] = None
        return list(found)[:wanted]


def _parts(kinds: Kinds, sides: list[int] | tuple[int, ...], ways: int) -> Parts:
    pairs = list(zip(kinds, sides, strict=True))
    return tuple(tuple(kind for kind, its in pairs if its == side) for side in range(ways))


@functools.lru_cache(maxsize=256)
def _every_parting(kinds: Kinds, ways: int) -> list[Parts]:
    every = (_parts(kinds, s, ways) for s in itertools.product(range(ways), repeat=len(kinds)))
    return [parts for parts in every if all(parts) and (len(kinds) > 3 or len(parts[0]) == 1)]


class _Trees(Draws):
    def __init__(self, query: Query, root: _Node, log_prior: float, count: int) -> None:
        self._query, self._kinds = query, root.kinds
        self.score, log_chance = np.full(count, log_prior), np.zeros(count)
        # Each branch that was taken, the rules that took it, and their concepts.
        self._steps: list[tuple[_Branch, Ints, Ints]] = []
        waiting: dict[_Node, list[Ints]] = defaultdict(list, {root: [np.arange(count)]})
        while waiting:
            node = max(waiting, key=lambda node: len(node.kinds))
            rules = np.concatenate(waiting.pop(node))
            if not node.branches:
                continue
            taken, chance = node.urn.pick(query.spread(len(rules)))
            log_chance[rules] += chance
            for place in np.flatnonzero(np.bincount(taken)).tolist():
                (branch, nodes), its = node.branches[place], rules[taken == place]
                picks, chance = branch.urn.pick(query.spread(len(its)))
                log_chance[its] += chance
                self.score[its] += branch.score[picks]
                self._steps.append((branch, its, branch.indices[picks]))
                for below in nodes:
                    waiting[below].append(its)
        self.log_copies = -log_chance - math.log(count)
        self._note_concepts()

    def _note_concepts(self) -> None:
        """Number the different concepts that were drawn, and see which atoms they use."""
        atoms, count = self._query.atoms, len(self.score)
        self._uses: list[tuple[list[tuple[Form, slice, Ints]], list[tuple[Parts, Ints, Ints]]]] = []
        is_used = np.zeros(atoms.starts[-1], bool)
        looks = np.zeros((count, len(atoms.tests) + 1), np.int8)  # the last is for no attribute
        for concepts in dict.fromkeys(branch.concepts for branch, _, _ in self._steps):
            steps = [step for step in self._steps if step[0].concepts is concepts]
            distinct = np.unique(np.concatenate([indices for _, _, indices in steps]))
            forms = concepts.by_form(distinct)
            columns = np.full((len(distinct), 4), -1)
            for form, places, which in forms:
                slots = form.choices.atoms[:, which]
                is_used[slots] = True
                columns[places, : len(slots)] = atoms.columns[slots.T]
            roles = [
                (b.parts, rules, distinct.searchsorted(indices)) for b, rules, indices in steps
            ]
            for _, rules, found in roles:
                looks[rules[:, None], columns[found]] += 1
            self._uses.append((forms, roles))
        self._atoms = np.flatnonzero(is_used)
        self.reuses_attribute = (looks[:, :-1] > 1).any(axis=1)

    def regions(self, values: Ints) -> RowSets:
        query = self._query
        regions = np.zeros((query.world.n_kinds, len(self.score), n_words(len(values))), np.uint64)
        regions[list(self._kinds)] = to_sets(np.ones(len(values), bool))
        atom_sets = query.atoms.sets(values, self._atoms)
        for forms, roles in self._uses:
            named = np.concatenate(
                [form.sets(atom_sets, which) for form, _, which in forms], axis=1
            )
            sides = [*named, ~np.bitwise_or.reduce(named)]
            for parts, rules, found in roles:
                for part, sets in zip(parts, sides, strict=True):
                    chosen = sets.take(found, axis=0)
                    for kind in part:
                        regions[kind, rules] = regions[kind].take(rules, axis=0) & chosen
        return regions

    def rule(self, row: int) -> Rule:
        steps = {
            tuple(sorted(itertools.chain(*branch.parts))): (branch, int(indices[rules == row][0]))
            for branch, rules, indices in self._steps
            if row in rules
        }

        def clauses(kinds: Kinds) -> tuple[list[Clause], int]:
            if len(kinds) == 1:
                return [], kinds[0]
            branch, index = steps[kinds]
            conditions: tuple[Condition, ...] = branch.concepts.conditions(index, self._query.atoms)
            listed = []
            for condition, part in zip(conditions, branch.parts, strict=False):
                inner, last = clauses(part)
                listed += [Clause(condition & more, kind) for more, kind in inner]
                listed.append(Clause(condition, last))
            rest, last = clauses(branch.parts[-1])
            return listed + rest, last

        listed, last = clauses(self._kinds)
        return Rule(tuple(listed), last, self._query.world)
