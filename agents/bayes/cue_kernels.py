"""The loops of `cues`."""

import math
from typing import NamedTuple

import numpy as np

from bioenv.jit import compiled
from bioenv.world import Floats, Ints

ONE = np.float32(1)


@compiled(browser=True)
def add_distances(first: Floats, second: Floats, distances: Floats) -> None:
    """Between rows given as (attributes, rows) of positions. An attribute adds at most 1."""
    for row in range(first.shape[1]):
        totals = distances[row]
        for attribute in range(len(first)):
            here, there = first[attribute, row], second[attribute]
            for other in range(len(totals)):
                totals[other] += min(abs(there[other] - here), ONE)


@compiled(browser=True)
def factorise(covariance: Floats, features: Floats, basis: Ints) -> int:
    """Cholesky's method on the first rows, less those that add nothing. Returns how many are left.

    `covariance` and `features` are (first rows, all rows).
    """
    rank = 0
    for row in range(len(covariance)):
        new = features[rank]
        for other in range(len(new)):
            new[other] = covariance[row, other]
        for earlier in range(rank):
            old, overlap = features[earlier], features[earlier, row]
            for other in range(len(new)):
                new[other] -= overlap * old[other]
        if new[row] > 1e-4 * covariance[row, row]:
            scale = 1 / math.sqrt(new[row])
            for other in range(len(new)):
                new[other] *= scale
            basis[rank] = row
            rank += 1
    return rank


class Belief(NamedTuple):
    """A normal belief about the weights, whose covariance the kinds share."""

    means: Floats  # (kinds, features)
    covariance: Floats  # (features, features)
    sites: Floats  # (labels, kinds + 2): what each label adds, and the variance without it
    direction: Floats  # (features,), scratch like the next
    scores: Floats  # (3, kinds)


@compiled()
def _dot(first: Floats, second: Floats) -> float:
    total = 0.0
    for place in range(len(first)):
        total += first[place] * second[place]
    return total


@compiled()
def _add_multiple(totals: Floats, factor: float, more: Floats) -> None:
    for place in range(len(totals)):
        totals[place] += factor * more[place]


@compiled(browser=True)
def absorb(belief: Belief, features: Floats, kinds: Ints, softening: float) -> float:
    """One sweep of expectation propagation: take each label out, and put it in again.

    Returns the sum of the log chances that it gave the labels while they were out.
    """
    n_kinds, direction, log_chance = len(belief.means), belief.direction, 0.0
    means, without, chances = belief.scores[0], belief.scores[1], belief.scores[2]
    for label in range(len(kinds)):
        row, site = features[label], belief.sites[label]
        direction[:] = 0.0
        for place in range(len(row)):
            _add_multiple(direction, row[place], belief.covariance[place])
        variance = _dot(direction, row) + 1e-12
        doubt = 1 / max(1 / variance - site[n_kinds], 1e-9)
        spread, top = math.sqrt(1 + softening * doubt), -math.inf
        for kind in range(n_kinds):
            means[kind] = _dot(belief.means[kind], row)
            without[kind] = doubt * (means[kind] / variance - site[kind])
            top = max(top, without[kind])
        total = 0.0
        for kind in range(n_kinds):
            chances[kind] = math.exp((without[kind] - top) / spread)
            total += chances[kind]
        log_chance += (without[kinds[label]] - top) / spread - math.log(total)

        surprise = 1 - _dot(chances, chances) / total**2
        settled = doubt * (1 - doubt * surprise / (n_kinds - 1) / spread**2)
        for kind in range(n_kinds):
            mean = without[kind] + doubt * ((kind == kinds[label]) - chances[kind] / total) / spread
            site[kind] = mean / settled - without[kind] / doubt
            _add_multiple(belief.means[kind], (mean - means[kind]) / variance, direction)
        site[n_kinds], site[n_kinds + 1] = 1 / settled - 1 / doubt, doubt
        change = (settled - variance) / variance**2
        for place in range(len(row)):
            _add_multiple(belief.covariance[place], change * direction[place], direction)
    return log_chance


@compiled(browser=True)
def solve(triangle: Floats, weights: Floats) -> None:
    """From weights of the features to weights of the basis rows, in place."""
    for row in weights:
        for place in range(len(row) - 1, -1, -1):
            for later in range(place + 1, len(row)):
                row[place] -= triangle[place, later] * row[later]
            row[place] /= triangle[place, place]
