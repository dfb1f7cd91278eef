"""Rules that give each item the kind of the nearest of some prototypes, one for each kind."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bioenv.rules.grammar.atoms import shared
from bioenv.rules.grammar.production import (
    Draws,
    Pool,
    Production,
    Query,
    Urn,
    pick_in_rows,
)
from bioenv.rules.grammar.rowsets import RowSets, n_words, to_sets
from bioenv.rules.rule import Rule, nearest_rule
from bioenv.world import Floats, Ints

_LEAST_WEIGHT = 1e-100  # so that no row of weights is all zeros
_MOST_ITEMS = 20_000
_TRIAL_DRAWS = 128
_GUIDING_DRAWS = 6
_EASY = 12_000  # items times labels
_TRUST_IN_NEARNESS = 2.0


@dataclass(frozen=True, eq=False, kw_only=True)
class Prototypes(Production):
    """A label must be nearer to its own prototype than to each other one. So the misses split into
    those of each pair of kinds, and the prototypes can be drawn one after the other."""

    breadth: int = 72  # prototypes always weighed, over all kinds; the rest are sampled
    rounds: int = 3

    def pools(self, query: Query) -> Iterator[Pool]:
        if len(query.kinds) < 2:
            return
        field, always = _Field(query), max(2, self.breadth // len(query.kinds))
        promise = field.first_promise()
        # Among many items, the first guess leaves out the best. Each trial then improves the next.
        is_hard = len(field.items) * len(query.examples) > _EASY
        for rounds_left in reversed(range(self.rounds if is_hard else 1)):
            candidates = _Candidates(field, promise, always)
            trial = _Nearest(candidates, _TRIAL_DRAWS)
            if rounds_left:
                promise = field.promise_beside(*trial.best(_GUIDING_DRAWS))
        yield Pool(
            query.kinds,
            Urn(trial.log_weights).log_mass,
            # Its draws cost several times as much as those of other rules.
            lambda count: trial if count < 4 * _TRIAL_DRAWS else _Nearest(candidates, count // 3),
        )


class _Field:
    """The items that may be prototypes, and how promising each is for each kind."""

    def __init__(self, query: Query) -> None:
        self.query, world, examples = query, query.world, query.examples.certain
        self.items = world.spawnable[:: -(-len(world.spawnable) // _MOST_ITEMS)]
        self.nearness = shared(examples.values, world.values[self.items])  # (labels, items)
        self.own = examples.possible[list(query.kinds)]  # (kinds, labels)

    def first_promise(self) -> Floats:
        """An item's mean nearness to the labels of a kind, less half that to the others."""
        totals = self.own.sum(axis=1, keepdims=True)
        others = np.maximum(self.own.shape[1] - totals, 1)
        votes = np.where(self.own, 2 * others, -totals).astype(np.float32)  # whole, so exact
        sums = np.einsum("kl,li->ki", votes, self.nearness.astype(np.float32))
        return sums / (2 * others * np.maximum(totals, 1))

    def promise_beside(self, places: Ints, ranks: Ints) -> Floats:
        """How few labels an item would miss in the place of one prototype of some good rules."""
        fewest = np.full((len(self.own), len(self.items)), 255, np.uint8)
        for prototypes, order in zip(places.T, ranks.T, strict=True):
            near = self.nearness[:, prototypes].T
            for kind, own in enumerate(self.own):
                # The nearness that an item needs to win each label from the other prototypes.
                needs = near + (order < order[kind])[:, None].view(np.uint8)
                needs[kind] = 0
                wins = self.nearness >= needs.max(axis=0)[:, None]
                misses = (wins ^ own[:, None]).view(np.uint8).sum(axis=0, dtype=np.uint8)
                np.minimum(fewest[kind], misses, out=fewest[kind])
        return self.first_promise() * _TRUST_IN_NEARNESS - fewest


class _Candidates:
    """For each kind the same number of prototypes, and how well each two go together."""

    def __init__(self, field: _Field, promise: Floats, always: int) -> None:
        self.field, query, items, own = field, field.query, field.items, field.own
        ranked = np.argsort(-promise.round(9), axis=1, kind="stable")
        chance = np.minimum(1, (always / np.arange(1, len(items) + 1)) ** 1.5)
        chosen = np.diff(np.floor(chance.cumsum() + 0.49), prepend=0) > 0
        stands_for = 1 / chance[chosen]
        self.places = ranked[:, chosen]  # (kinds, candidates)
        weights = query.world.share[items[self.places]] * stands_for
        self.weights = weights / weights.sum(axis=1, keepdims=True)

        near = [field.nearness[:, places] for places in self.places]
        # For kinds a < b: (does b win ties, a's candidates, b's candidates).
        self.fits: dict[tuple[int, int], Floats] = {}
        steps = np.arange(len(query.examples) + 1)
        fit = np.exp(-min(query.miss_cost, 12.0) * steps).clip(min=_LEAST_WEIGHT)
        for a, b in itertools.combinations(range(len(own)), 2):
            labels = own[a] | own[b]
            mine, theirs = near[a][labels, :, None], near[b][labels, None]
            b_wins = np.array([mine < theirs, mine <= theirs]) ^ own[b, labels][:, None, None]
            misses = b_wins.view(np.uint8).sum(axis=1, dtype=np.uint8)
            self.fits[a, b] = fit.take(misses - misses.min())
        # How well a candidate goes with the kinds that are drawn after it.
        self.outlook = np.ones(self.weights.shape)
        for (a, b), fits in self.fits.items():
            self.outlook[a] *= np.einsum("tij,j->i", fits, self.weights[b])
            self.outlook[a] = (self.outlook[a] / self.outlook[a].max()).clip(min=_LEAST_WEIGHT)


class _Nearest(Draws):
    def __init__(self, candidates: _Candidates, count: int) -> None:
        query = self._query = candidates.field.query
        n_kinds = len(query.kinds)
        ranks = query.rng.random((n_kinds, count)).argsort(axis=0).argsort(axis=0)
        picks = np.zeros((n_kinds, count), np.intp)
        log_chance = np.zeros(count)
        for b in range(n_kinds):
            weights = candidates.weights[b] * candidates.outlook[b]
            for a in range(b):
                wins_ties = (ranks[b] < ranks[a]).astype(np.intp)
                weights = weights * candidates.fits[a, b][wins_ties, picks[a]] + 1e-300
                if a % 2 and a + 1 < b:
                    weights /= weights.max(axis=1, keepdims=True)
            picks[b], totals = pick_in_rows(weights, query.spread(count))
            chosen = weights[np.arange(count), picks[b]] if b else weights[picks[b]]
            log_chance += np.log(chosen / totals) - np.log(candidates.weights[b, picks[b]])
        self._places, self._ranks = np.take_along_axis(candidates.places, picks, axis=1), ranks
        self._ids = candidates.field.items[self._places]
        length = query.test_cost * max(5, len(query.world.attributes))
        log_prior = np.log(query.world.share[self._ids]).sum(axis=0) - math.lgamma(n_kinds + 1)
        self.score = log_prior - length
        self.log_copies = -log_chance - math.log(count) - log_prior

    @cached_property
    def log_weights(self) -> Floats:
        misses = self.misses([self._query.examples])
        return self.score + self.log_copies - self._query.miss_cost * misses

    def best(self, count: int) -> tuple[Ints, Ints]:
        """The prototypes of some of the rules that fit best, and their order in a tie."""
        fit = (self.log_weights - self.log_copies).round(6)
        best = np.argsort(-fit, kind="stable")[: 2 * count : 2]
        return self._places[:, best], self._ranks[:, best]

    def regions(self, values: Ints) -> RowSets:
        world, n_kinds = self._query.world, len(self._ids)
        used = np.unique(self._ids)
        small = np.uint8 if n_kinds * (len(world.attributes) + 1) <= 256 else np.uint16
        nearness = np.multiply(shared(world.values[used], values), n_kinds, dtype=small)
        claims = nearness.take(used.searchsorted(self._ids), axis=0)
        claims += (n_kinds - 1 - self._ranks).astype(small)[:, :, None]
        regions = np.zeros((world.n_kinds, len(self.score), n_words(len(values))), np.uint64)
        regions[list(self._query.kinds)] = to_sets(claims == claims.max(axis=0))
        return regions

    def rule(self, row: int) -> Rule:
        order = self._ranks[:, row].argsort()
        kinds = np.take(self._query.kinds, order).tolist()
        return nearest_rule(self._ids[order, row].tolist(), kinds, self._query.world)
