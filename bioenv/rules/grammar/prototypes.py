"""Rules that give each item the kind of the nearest of some prototypes, one for each kind."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from bioenv.rules.grammar.atoms import shared
from bioenv.rules.grammar.production import (
    Draws,
    Pool,
    Production,
    Query,
    Urn,
    count_misses,
    pick_in_rows,
)
from bioenv.rules.grammar.rowsets import RowSets, n_words, to_sets
from bioenv.rules.rule import Rule, nearest_rule
from bioenv.world import Floats, Ints

_LEAST_WEIGHT = 1e-100  # so that no row of weights is all zeros
_MOST_ITEMS = 20_000
_TRIAL_DRAWS = 128


@dataclass(frozen=True, eq=False, kw_only=True)
class Prototypes(Production):
    """A label must be nearer to its own prototype than to each other one. So the misses split into
    those of each pair of kinds, and the prototypes can be drawn one after the other."""

    breadth: int = 72  # prototypes always weighed, over all kinds; the rest are sampled

    def pools(self, query: Query) -> Iterator[Pool]:
        if len(query.kinds) > 1:
            candidates = _Candidates(query, max(2, self.breadth // len(query.kinds)))
            trial = _Nearest(candidates, _TRIAL_DRAWS)
            yield Pool(
                query.kinds,
                trial.log_mass,
                lambda count: trial if count <= _TRIAL_DRAWS else _Nearest(candidates, count),
            )


class _Candidates:
    """For each kind the same number of prototypes, and how well each two go together."""

    def __init__(self, query: Query, always: int) -> None:
        self.query, world = query, query.world
        items = world.spawnable[:: -(-len(world.spawnable) // _MOST_ITEMS)]
        nearness = shared(query.examples.values, world.values[items])
        own = query.examples.possible[list(query.kinds)]
        totals = own.sum(axis=1, keepdims=True)
        # In whole numbers: a kind's mean nearness, less half that of the others.
        votes = np.where(own, 2 * np.maximum(own.shape[1] - totals, 1), -totals).astype(np.int32)
        ranked = np.argsort(-np.einsum("kl,li->ki", votes, nearness), axis=1, kind="stable")
        chance = np.minimum(1, (always / np.arange(1, len(items) + 1)) ** 1.5)
        chosen = np.diff(np.floor(chance.cumsum() + 0.49), prepend=0) > 0
        stands_for = 1 / chance[chosen]
        self.ids = items[ranked[:, chosen]]  # (kinds, candidates)
        weights = world.share[self.ids] * stands_for
        self.weights = weights / weights.sum(axis=1, keepdims=True)

        near = [nearness[:, places] for places in ranked[:, chosen]]
        # For kinds a < b: (does b win ties, a's candidates, b's candidates).
        self.misses: dict[tuple[int, int], Ints] = {}
        for a, b in itertools.combinations(range(len(own)), 2):
            labels = own[a] | own[b]
            mine, theirs = near[a][labels, :, None], near[b][labels, None]
            b_wins = np.array([mine < theirs, mine <= theirs]) ^ own[b, labels][:, None, None]
            misses = b_wins.view(np.uint8).sum(axis=1, dtype=np.uint8)
            self.misses[a, b] = misses - misses.min()
        steps = np.arange(len(query.examples) + 1)
        fit = np.exp(-min(query.miss_cost, 12.0) * steps).clip(min=_LEAST_WEIGHT)
        self.fits = {pair: fit.take(misses) for pair, misses in self.misses.items()}
        # How well a candidate goes with the kinds that are drawn after it.
        self.outlook = np.ones(self.weights.shape)
        for (a, b), fits in self.fits.items():
            self.outlook[a] *= np.einsum("tij,j->i", fits, self.weights[b])
            self.outlook[a] = (self.outlook[a] / self.outlook[a].max()).clip(min=_LEAST_WEIGHT)


class _Nearest(Draws):
    def __init__(self, candidates: _Candidates, count: int) -> None:
        query = self._query = candidates.query
        n_kinds = len(query.kinds)
        ranks = query.rng.random((n_kinds, count)).argsort(axis=0).argsort(axis=0)
        picks = np.zeros((n_kinds, count), np.intp)
        log_chance = np.zeros(count)
        for b in range(n_kinds):
            weights = np.tile(candidates.weights[b] * candidates.outlook[b], (count, 1))
            for a in range(b):
                weights *= candidates.fits[a, b][(ranks[b] < ranks[a]).astype(np.intp), picks[a]]
                if a % 2:
                    weights /= weights.max(axis=1, keepdims=True) + 1e-300
            weights += 1e-300
            picks[b], totals = pick_in_rows(weights, query.spread(count))
            chosen = weights[np.arange(count), picks[b]]
            log_chance += np.log(chosen / totals) - np.log(candidates.weights[b, picks[b]])
        self._ids, self._ranks = np.take_along_axis(candidates.ids, picks, axis=1), ranks
        length = query.test_cost * max(5, len(query.world.attributes))
        log_prior = np.log(query.world.share[self._ids]).sum(axis=0) - math.lgamma(n_kinds + 1)
        self.score = log_prior - length
        self.log_copies = -log_chance - math.log(count) - log_prior

    @property
    def log_mass(self) -> float:
        examples = self._query.examples
        misses = count_misses(self.regions(examples.values), examples.sets, len(examples))
        log_weights: Floats = self.score + self.log_copies - self._query.miss_cost * misses
        return Urn(log_weights).log_mass

    def regions(self, values: Ints) -> RowSets:
        world, n_kinds = self._query.world, len(self._ids)
        used, places = np.unique(self._ids, return_inverse=True)
        small = np.uint8 if n_kinds * (len(world.attributes) + 1) <= 256 else np.uint16
        nearness = shared(world.values[used], values).astype(small) * small(n_kinds)
        claims = nearness[places.reshape(self._ids.shape)]
        claims += (n_kinds - 1 - self._ranks).astype(small)[:, :, None]
        regions = np.zeros((world.n_kinds, len(self.score), n_words(len(values))), np.uint64)
        regions[list(self._query.kinds)] = to_sets(claims == claims.max(axis=0))
        return regions

    def rule(self, row: int) -> Rule:
        order = self._ranks[:, row].argsort()
        kinds = np.take(self._query.kinds, order).tolist()
        return nearest_rule(self._ids[order, row].tolist(), kinds, self._query.world)
