"""A sample of the rules of `branching`."""

import itertools
import math
from collections import defaultdict
from typing import NamedTuple

import numpy as np

from bioenv.rules.grammar.branches import Branch, Node
from bioenv.rules.grammar.concepts import ConceptTable
from bioenv.rules.grammar.production import Draws, Kinds, Query
from bioenv.rules.grammar.rowsets import RowSets, to_sets
from bioenv.rules.rule import Clause, Rule
from bioenv.world import Ints

_NO_ROW, _EVERY_ROW = 0, 1  # the first two sets in the list that paths refer to


class _Step(NamedTuple):
    branch: Branch
    rules: Ints  # that took the branch
    concepts: Ints  # one for each of them


class BranchingDraws(Draws):
    def __init__(self, query: Query, root: Node, log_prior: float, count: int) -> None:
        self._query, self._kinds = query, root.kinds
        self.score, log_chance = np.full(count, log_prior), np.zeros(count)
        self._steps: list[_Step] = []
        waiting: dict[Node, list[Ints]] = defaultdict(list)
        if root.branches:
            waiting[root].append(np.arange(count))
        while waiting:
            node = max(waiting, key=lambda node: len(node.kinds))
            rules = np.concatenate(waiting.pop(node))
            taken, chance = node.urn.pick(query.spread(len(rules)))
            log_chance[rules] += chance
            for place in np.bincount(taken).nonzero()[0].tolist():
                (branch, nodes), its = node.branches[place], rules[taken == place]
                concepts, score, chance = branch.pick(query.spread(len(its)))
                log_chance[its] += chance
                self.score[its] += score
                self._steps.append(_Step(branch, its, concepts))
                for below in nodes:
                    waiting[below].append(its)
        self.log_copies = -log_chance - math.log(count)
        self._trace_paths()

    def _trace_paths(self) -> None:
        """List the sets of rows that the rules use, and those that lead to each kind."""
        atoms, count, n_kinds = self._query.atoms, len(self.score), self._query.world.n_kinds
        self._used: list[tuple[ConceptTable, Ints]] = []
        paths = np.full((max(len(self._kinds) - 1, 1), n_kinds, count), _EVERY_ROW, np.int32)
        paths[0, [kind for kind in range(n_kinds) if kind not in self._kinds]] = _NO_ROW
        depths = np.zeros((n_kinds, count), np.int8)
        looks = np.zeros((len(atoms.tests) + 1, count), np.int8)  # the last is for no attribute
        n_sets = 2
        for table in dict.fromkeys(step.branch.table for step in self._steps):
            steps = [step for step in self._steps if step.branch.table is table]
            drawn = np.sort(np.concatenate([step.concepts for step in steps]))
            used = drawn[np.append(True, drawn[1:] != drawn[:-1])]  # np.unique takes far longer
            columns = atoms.columns.take(table.slots.take(used, axis=1))
            for branch, rules, concepts in steps:
                places = used.searchsorted(concepts)
                looks[columns.take(places, axis=1), rules] += 1
                for side, part in enumerate(branch.parts):
                    for kind in part:
                        depth = depths[kind][rules]
                        paths[depth, kind, rules] = places + (n_sets + side * len(used))
                        depths[kind][rules] = depth + 1
            self._used.append((table, used))
            n_sets += table.ways * len(used)
        self._paths = paths[: max(depths.max(), 1)]
        self.reuses_attribute = looks[:-1].max(axis=0) > 1

    def regions(self, values: Ints) -> RowSets:
        slots = [table.slots.take(used, axis=1).ravel() for table, used in self._used]
        atom_sets = self._query.atoms.sets(values, np.concatenate([np.zeros(0, np.intp), *slots]))
        every_row = to_sets(np.ones((1, len(values)), bool))
        sets = [np.zeros_like(every_row), every_row]
        for table, used in self._used:
            named = table.sets(atom_sets, used)
            sets += [side & every_row for side in (*named, ~np.bitwise_or.reduce(named))]
        listed = np.concatenate(sets)
        regions = listed.take(self._paths[0], axis=0)
        for path in self._paths[1:]:
            regions &= listed.take(path, axis=0)
        return regions

    def rule(self, row: int) -> Rule:
        steps = {
            frozenset(itertools.chain(*branch.parts)): (branch, int(concepts[rules == row][0]))
            for branch, rules, concepts in self._steps
            if row in rules
        }

        def clauses(kinds: Kinds) -> tuple[list[Clause], int]:
            if len(kinds) == 1:
                return [], kinds[0]
            branch, concept = steps[frozenset(kinds)]
            conditions = branch.table.conditions(concept, self._query.atoms)
            listed = []
            for condition, part in zip(conditions, branch.parts, strict=False):
                inner, last = clauses(part)
                listed += [Clause(condition & more, kind) for more, kind in inner]
                listed.append(Clause(condition, last))
            rest, last = clauses(branch.parts[-1])
            return listed + rest, last

        listed, last = clauses(self._kinds)
        return Rule(tuple(listed), last, self._query.world)
