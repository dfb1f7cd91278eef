"""Decision trees of any depth on the grammar's tests, for rules that are too long for it.

There are far too many trees to list. So each node draws a few promising splits, and each of their
children does the same. One pass up the resulting graph sums over every tree in it, with each split
standing for those that were not drawn. One pass down finds how likely each node is to be a leaf.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from bioenv.rules.grammar.atoms import Atoms
from bioenv.rules.grammar.examples import Examples
from bioenv.world import Floats, Ints

from . import tree_kernels as kernels

_MOST_TESTS = 2048
_MOST_SPLITS = 100_000
_LEAST_CHANCE = 0.002  # of a split that is worth following


@dataclass(frozen=True)
class TreePrior:
    split_chance: float
    impurities: tuple[float, ...]  # of a leaf: the Dirichlet concentration of its kinds
    leaves_follow_labels: float  # how far a leaf is expected to mix the kinds as all the labels do
    caution: float  # in a node of this many labels, the better split gains half as much by it
    patience: float = 30.0
    width: int = 96


def _log_rising(start: Floats | float, n: int) -> Floats:
    """log(start * (start + 1) * ...), for 0 to n factors along the last axis."""
    logs = np.log(np.add.outer(start, np.arange(-1, n).clip(min=0)))
    logs[..., 0] = 0
    return logs.cumsum(axis=-1)


class Trees:
    def __init__(self, atoms: Atoms, examples: Examples, prior: TreePrior) -> None:
        self._atoms, n_labels = atoms, len(examples)
        tests, graph = _grow(atoms, examples, prior)
        counts, sizes = graph.counts, graph.counts.sum(axis=1)
        usual = 1 + prior.leaves_follow_labels * examples.totals
        usual = usual / usual.sum()
        can_split = (graph.first < graph.last) | ((counts.max(axis=1) == sizes) & (sizes > 1))
        stop = np.where(can_split, np.log(1 - prior.split_chance), 0)
        caution = 1 / (1 + sizes / prior.caution)

        log_evidence, chances, votes = [], [], []
        for impurity in prior.impurities:
            by_kind = _log_rising(impurity * usual, n_labels)[np.arange(len(usual)), counts]
            evidence = by_kind.sum(axis=1) - _log_rising(impurity, n_labels)[sizes] + stop
            as_leaf, chance = np.empty(len(sizes)), np.empty(len(graph.test))
            kernels.weigh(graph, evidence, as_leaf, chance, prior.split_chance, caution)
            log_evidence.append(evidence[0] - np.log(len(prior.impurities)))
            chances.append(chance)
            votes.append((counts + impurity * usual) * (as_leaf / (sizes + impurity))[:, None])
        self.log_evidence = float(np.logaddexp.reduce(log_evidence))
        weights = np.exp(np.array(log_evidence) - self.log_evidence)
        self._votes = np.einsum("i,ink->nk", weights, votes)

        followed = np.einsum("i,is->s", weights, chances) >= _LEAST_CHANCE
        used, places = np.unique(graph.test[followed], return_inverse=True)
        graph.test[:], graph.test[followed] = -1, places
        self._graph, self._tests = graph, tests[used]
        kernels.hand_down(graph, self._votes)

    def probabilities(self, values: Ints) -> Floats:
        by_test = self._atoms.holds(values, self._tests).view(np.uint8)
        forecast = np.full((self._votes.shape[1], len(values)), 1e-12)
        stack = np.empty((len(self._graph.test), 3), np.int32)
        rows = np.arange(len(values), dtype=np.uint32)
        kernels.descend(self._graph, stack, rows, by_test, self._votes, forecast)
        return (forecast / forecast.sum(axis=0)).T


def _grow(atoms: Atoms, examples: Examples, prior: TreePrior) -> tuple[Ints, kernels.Graph]:
    """The atoms that may split a node, and a graph of the splits that were drawn."""
    matches = 0.05 * len(atoms.tests) * atoms.matches.prior / max(atoms.matches.prior.sum(), 1)
    weights = np.concatenate([atoms.any_set + 0.4 * atoms.plain, matches])
    weights = weights[atoms.positive]
    likeliest = np.sort(np.argsort(-weights.round(12), kind="stable")[:_MOST_TESTS])
    tests, weights = atoms.positive[likeliest], weights[likeliest] + 1e-200
    by_test = atoms.holds(examples.values, tests).view(np.uint8)

    n_kinds, n_labels = examples.possible.shape
    width = min(max(3_000_000 / (by_test.size + 1), 16), prior.width)
    room = int(min(2 * width * n_labels, _MOST_SPLITS))
    graph = kernels.Graph(
        counts=np.empty((2 * room + 1, n_kinds), np.int32),
        first=np.empty(2 * room + 1, np.int32),
        last=np.empty(2 * room + 1, np.int32),
        parent=np.empty(room, np.int32),
        test=np.empty(room, np.int32),
        weight=np.empty(room),
        share=np.empty(room),
    )
    scratch = kernels.Scratch(
        rows=np.arange(n_labels, dtype=np.uint32),
        stack=np.empty((room, 3), np.int32),
        width=np.empty(room),
        inside=np.empty((n_kinds + 1, len(tests)), np.uint16),
        promise=np.empty(len(tests)),
    )
    n_splits = kernels.grow(
        graph,
        scratch,
        np.ascontiguousarray(by_test.T),
        by_test,
        examples.kinds.astype(np.uint8),
        weights,
        _log_rising(np.array([1 / n_kinds, 1]), n_labels),
        np.random.default_rng(0).random(1021),
        float(width),
        int(2 + 1.5 * width * n_labels / _MOST_SPLITS),
        prior.patience,
    )
    lengths = [2 * n_splits + 1] * 3 + [n_splits] * 4
    used: list[Any] = [array[:n] for array, n in zip(graph, lengths, strict=True)]
    return tests, kernels.Graph(*used)
