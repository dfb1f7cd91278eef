"""Exact scores of an agent's answers. This module needs only NumPy."""

import numpy as np
from numpy.typing import ArrayLike

from bioenv.rules import Rule, parse_rule
from bioenv.world import Floats, Ints

LEAST_PROBABILITY = 0.001  # or one confident mistake would make the log-loss infinite
CONFIDENCE_BINS = 10


def accuracy(predicted: ArrayLike, rule: str | Rule, weights: Floats | None = None) -> float:
    """The share of spawns that are right, given the predicted kinds of `bioenv.cells.BITS`.

    In another world, `predicted` holds a kind for each id, and `weights` may give each id's share.
    """
    rule = rule if isinstance(rule, Rule) else parse_rule(rule)
    world = rule.world
    kinds, shares = (
        world.as_kinds(predicted, world.size),
        world.share if weights is None else weights,
    )
    return share_right(tally(rule.kinds, kinds, shares, world.n_kinds))


def tally(truth: Ints, predicted: Ints, weights: Floats, n_kinds: int) -> Floats:
    """The confusion matrix: the weight of each true kind and predicted kind."""
    squares = n_kinds * truth.astype(np.intp) + predicted
    return np.bincount(squares, weights, n_kinds**2).astype(float).reshape(n_kinds, n_kinds)


def share_right(squares: Floats) -> float:
    return round(float(squares.trace()), 12)  # so that all right is exactly 1


def log_loss(probabilities: Floats, truth: Ints, weights: Floats) -> float:
    """The mean surprise at the true kind, in nats."""
    believed = probabilities[np.arange(len(truth)), truth]
    return float(weights @ np.log(1 / believed.clip(LEAST_PROBABILITY, 1)))


def reliability(probabilities: Floats, truth: Ints, weights: Floats) -> Floats:
    """Three sums for each bin of confidence: of the weight, the confidence and the right answers.

    Confidence is the probability of the likeliest kind. The sums of several tasks may be added.
    """
    confidence, right = probabilities.max(axis=1), probabilities.argmax(axis=1) == truth
    bins = (confidence.round(9) * CONFIDENCE_BINS).astype(int).clip(0, CONFIDENCE_BINS - 1)
    return np.array(
        [np.bincount(bins, weights * x, CONFIDENCE_BINS) for x in (1, confidence, right)]
    )


def calibration_error(sums: Floats) -> float:
    """How far confidence lies from the share of right answers, on average over the bins."""
    weight, confidence, right = sums
    return float(np.abs(confidence - right).sum() / weight.sum())
