"""Rules that give a kind to each value of one attribute."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from bioenv.rules.conditions import Is
from bioenv.rules.grammar.production import Draws, Pool, Production, Query, Urn, pick_in_rows
from bioenv.rules.grammar.rowsets import RowSets, n_words, to_sets
from bioenv.rules.rule import Clause, Rule
from bioenv.world import Floats, Ints

_LENGTH = 1.7  # in tests: it reads a little shorter than a list of two
_MOST_VALUES = 100


@dataclass(frozen=True, eq=False, kw_only=True)
class Lookup(Production):
    def pools(self, query: Query) -> Iterator[Pool]:
        world, examples, n_kinds = query.world, query.examples, len(query.kinds)
        columns = [c for c, size in enumerate(world.sizes) if n_kinds <= size <= _MOST_VALUES]
        if not columns or n_kinds < 2:
            return
        sizes = np.take(world.sizes, columns)
        # The last place counts unknown values, which any kind may have.
        misses = np.zeros((len(columns), sizes.max() + 1, n_kinds))
        is_ruled_out = ~examples.possible[list(query.kinds)].T[:, None]
        np.add.at(misses, (np.arange(len(columns)), examples.values[:, columns]), is_ruled_out)
        log_fit = -query.miss_cost * misses
        by_value = np.logaddexp.reduce(log_fit, axis=2)
        constant = -math.log(len(columns)) - query.test_cost * _LENGTH
        urn = Urn((by_value - math.log(n_kinds)).sum(axis=1) + constant)
        chances = np.exp(log_fit - by_value[:, :, None])
        draw = partial(_Lookups, query, np.array(columns), urn, chances, constant)
        yield Pool(query.kinds, urn.log_mass, draw)


class _Lookups(Draws):
    def __init__(
        self, query: Query, columns: Ints, urn: Urn, chances: Floats, constant: float, count: int
    ) -> None:
        self._world = query.world
        picks, log_chance = urn.pick(query.spread(count))
        points = np.transpose([query.spread(count) for _ in range(chances.shape[1])])
        places, _ = pick_in_rows(chances[picks], points)
        self._columns, self._tables = columns[picks], np.array(query.kinds, np.int8)[places]
        chosen = chances[picks[:, None], np.arange(chances.shape[1]), places]
        each = math.log(len(query.kinds))
        self.score = constant - each * np.take(self._world.sizes, self._columns)
        log_chance += np.log(chosen).sum(axis=1) + math.log(count)
        self.log_copies = constant - each * chances.shape[1] - log_chance - self.score

    def regions(self, values: Ints) -> RowSets:
        n_kinds = self._world.n_kinds
        regions = np.zeros((n_kinds, len(self._tables), n_words(len(values))), np.uint64)
        for column in np.unique(self._columns).tolist():
            rules = np.flatnonzero(self._columns == column)
            shown = np.unique(values[:, column])
            sets = to_sets(shown[:, None] == values[:, column])
            gives = self._tables[rules[:, None], shown] == np.arange(n_kinds)[:, None, None]
            regions[:, rules] = gives.astype(np.uint64) @ sets  # the sets share no row
        return regions

    def rule(self, row: int) -> Rule:
        attribute = self._world.attributes[self._columns[row]]
        table = self._tables[row, : len(attribute.values)]
        groups = {k: frozenset(np.flatnonzero(table == k).tolist()) for k in set(table.tolist())}
        *named, rest = sorted(groups, key=lambda kind: (len(groups[kind]), kind))
        return Rule(tuple(Clause(Is(attribute, groups[k]), k) for k in named), rest, self._world)
