"""The posterior over a grammar's rules: a weighted sample of those that fit some labels."""

import functools
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from bioenv.rules.conditions import Mask
from bioenv.rules.families import min_share
from bioenv.rules.grammar.examples import Examples
from bioenv.rules.grammar.grammars import Grammar, Productions
from bioenv.rules.grammar.probes import probes_of
from bioenv.rules.grammar.production import Draws, Kinds, Pool, Query, Urn, count_misses
from bioenv.rules.grammar.rowsets import RowSets, to_masks
from bioenv.rules.rule import Rule
from bioenv.world import Floats, Ints, World

MOST_GUIDES = 255  # labels that guide the draws; all the labels weigh them
_ROWS_AT_ONCE = 2048
_VOTES = 2**20  # whole votes add up exactly, in any order and on any machine

# Whether each rule may be the truth, given a function from rows to the regions of those rules.
Sieve = Callable[[World, Callable[[Ints], RowSets]], Mask]


@dataclass(frozen=True)
class Noise:
    """How often a label may be wrong: some rates, each with its prior probability."""

    rates: tuple[float, ...]
    prior: tuple[float, ...]

    def log_likelihood(self, misses: Ints, n_labels: int, n_kinds: int) -> Floats:
        """Of the labels, for rules that miss so many."""
        wrong, rates = np.arange(misses.max() + 1)[:, None], np.array(self.rates)
        by_rate = wrong * np.log(rates / (n_kinds - 1)) + (n_labels - wrong) * np.log1p(-rates)
        return np.logaddexp.reduce(by_rate + np.log(self.prior), axis=1)[misses]


# Some people make no slip, some make one in twenty, and a few make many.
SLIPS = Noise(rates=(0.002, 0.05, 0.2), prior=(0.4, 0.57, 0.03))


def draw_rules(
    productions: Productions, query: Query, budget: int
) -> Iterator[tuple[str, Pool, Draws]]:
    """About `budget` rules, in proportion to exp(score), with the name of their production."""
    pools = [(name, pool) for name, p in productions.items() for pool in p.pools(query)]
    log_masses = np.array([math.log(productions[name].weight) + p.log_mass for name, p in pools])
    portions = np.exp(log_masses - Urn(log_masses).log_mass) * budget
    for (name, pool), portion in zip(pools, portions.round(6).tolist(), strict=True):
        if portion > 2:
            yield name, pool, pool.draw(int(portion) + 8)


def kinds_in_play(grammar: Grammar, world: World, examples: Examples) -> Kinds:
    labelled = tuple(np.flatnonzero(examples.totals).tolist())
    if world.n_kinds <= grammar.listed_kinds or not labelled:
        return tuple(range(world.n_kinds))
    return labelled


class Posterior:
    def __init__(
        self,
        grammar: Grammar,
        world: World,
        examples: Examples,
        noise: Noise,
        budget: int,
        sieve: Sieve | None = None,
    ) -> None:
        self.world, guides = world, examples.sample(MOST_GUIDES)
        self.atoms, productions = grammar.productions(world, guides.certain)
        kinds = kinds_in_play(grammar, world, guides)
        none, one = noise.log_likelihood(np.arange(2), len(guides), world.n_kinds)
        query = Query(world, self.atoms, guides, kinds, min(float(none - one), 20.0))
        first, *others = examples.in_pieces(_ROWS_AT_ONCE // 2)
        self._rows, labelled = probes_of(world).with_labels(first, world)

        self._draws, found, log_weights, scores, misses = [], [], [], [], []
        for name, pool, draws in draw_rules(productions, query, budget):
            regions = draws.regions(self._rows)
            found.append(regions)
            misses.append(count_misses(regions, labelled, len(first)) + draws.misses(others))
            plausibility = _plausibility(grammar, world, pool, draws, regions, sieve)
            plausibility /= _mean_plausibility(grammar, world, sieve).get(name, 1.0)
            scores.append(draws.score + np.log(productions[name].weight * plausibility + 1e-7))
            log_weights.append(scores[-1] + draws.log_copies)
            self._draws.append(draws)
        self._scores = np.concatenate(scores)
        self._regions = np.concatenate(found, axis=1)
        missed = np.concatenate(misses)
        fit = noise.log_likelihood(missed, len(examples), world.n_kinds)
        posterior = np.concatenate(log_weights) + fit
        total = Urn(posterior).log_mass
        self.weights = np.exp(posterior - total)
        self.expected_misses = float((self.weights * missed).sum())
        # The prior is shared among the productions, and among the choices of kinds in play.
        shared = sum(p.weight for p in productions.values()) * math.comb(world.n_kinds, len(kinds))
        self.log_evidence = total - math.log(shared)

    def regions(self, values: Ints) -> RowSets:
        """(kinds, rules, words): the rows that each rule gives each kind."""
        if np.array_equal(values, self._rows):
            return self._regions
        return np.concatenate([draws.regions(values) for draws in self._draws], axis=1)

    def probabilities(self, values: Ints) -> Floats:
        """(rows, kinds): the vote of the rules."""
        votes = (self.weights * _VOTES).round()
        table = np.empty((self.world.n_kinds, len(values)))
        for start in range(0, len(values), _ROWS_AT_ONCE):
            rows = values[start : start + _ROWS_AT_ONCE]
            regions = self.regions(rows)
            first, group = distinct(regions)
            totals = np.bincount(group, votes).astype(np.float32)
            first, totals = first[totals > 0], totals[totals > 0]
            for kind, sets in enumerate(regions[:, first]):
                masks = to_masks(sets, len(rows))
                table[kind, start : start + len(rows)] = np.einsum("r,rc->c", totals, masks)
        return table.T / votes.sum()

    def likeliest(self, count: int) -> list[tuple[Rule, float]]:
        """The likeliest rules, each in its most probable wording.

        Rules count as one if they agree on the items of a made-up world or, for a table, on random
        combinations of the labels' values.
        """
        regions = self._regions
        if by_share := probes_of(self.world).by_share:
            spawnable = np.bitwise_or.reduce([probes for _, probes in by_share])
            regions = regions[..., : len(spawnable)] & spawnable
        elif len(self._rows):
            picks = np.random.default_rng(0).integers(
                len(self._rows), size=(512, self._rows.shape[1])
            )
            regions = self.regions(np.take_along_axis(self._rows, picks.astype(np.intp), axis=0))
        _, group = distinct(regions)
        weights = np.bincount(group, self.weights)
        starts = np.cumsum([0, *(len(draws.score) for draws in self._draws)])
        rules = []
        for best in np.argsort(-weights.round(9), kind="stable")[:count]:
            row = np.where(group == best, self._scores.round(6), -np.inf).argmax()
            place = starts.searchsorted(row, side="right") - 1
            rules.append((self._draws[place].rule(int(row - starts[place])), float(weights[best])))
        return rules


def distinct(regions: RowSets) -> tuple[Ints, Ints]:
    """The first of each group of rules with the same regions, and the group of every rule."""
    n_kinds, _, n_words = regions.shape
    hashes = np.einsum("krw,kw->r", regions ^ regions >> np.uint64(29), _mixers(n_kinds, n_words))
    _, first, group = np.unique(hashes, return_index=True, return_inverse=True)
    return first, group


@functools.lru_cache(maxsize=16)
def _mixers(*shape: int) -> RowSets:
    return np.random.default_rng(0).integers(2**63, size=shape, dtype=np.uint64) | np.uint64(1)


def _plausibility(
    grammar: Grammar, world: World, pool: Pool, draws: Draws, regions: RowSets, sieve: Sieve | None
) -> Floats:
    """The part of the prior that depends on the whole rule, and so cannot guide the draws.

    `regions` starts with the probes.
    """
    plausibility = np.ones(len(draws.score))
    if world.n_kinds <= 3:  # more kinds need more tests than there may be attributes
        plausibility[draws.reuses_attribute] = grammar.reuse
    probes, least = probes_of(world), min_share(world)
    if probes.is_sample:  # give it the benefit of the doubt
        least -= 2.5 * math.sqrt(least / len(probes.values))
    if probes.by_share:
        rarest = probes.shares(regions)[list(pool.kinds)].min(axis=0)
        plausibility[rarest < least] *= grammar.rare_kind
    return plausibility * sieve(world, draws.regions) if sieve else plausibility


@functools.lru_cache(maxsize=8)
def _mean_plausibility(grammar: Grammar, world: World, sieve: Sieve | None) -> dict[str, float]:
    """What each production's prior sums to, once its implausible rules are marked down."""
    if world.is_table:
        return {}
    nothing, means = Examples.none(world), {}
    atoms, productions = grammar.productions(world, nothing)
    query = Query(world, atoms, nothing, tuple(range(world.n_kinds)), 0.0)
    for name, production in productions.items():
        if pool := next(production.pools(query), None):
            draws = pool.draw(2000 if world.n_kinds <= 5 else 200)
            regions = draws.regions(probes_of(world).values)
            each = _plausibility(grammar, world, pool, draws, regions, sieve)
            means[name] = float(each.sum() + 1) / (len(each) + 1)
    return means
