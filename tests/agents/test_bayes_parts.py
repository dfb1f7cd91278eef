"""The trees and the cues, against slow and direct ways to the same numbers."""

import functools
import math

import numpy as np
import pytest

import bioenv
from agents.bayes.cues import Cues, Features, Space
from agents.bayes.trees import TreePrior, Trees
from bioenv.cells import CELL_WORLD
from bioenv.rules.grammar.atoms import atoms_for
from bioenv.rules.grammar.examples import Examples

SWITCHES = bioenv.generate_world(4, 2, 2)


def evidence_of_every_tree(values, kinds):
    """With leaves whose kinds have a flat prior, and an even chance to split."""

    @functools.cache
    def of_node(rows):
        ones = int(kinds[list(rows)].sum())
        leaf = (
            math.factorial(ones) * math.factorial(len(rows) - ones) / math.factorial(len(rows) + 1)
        )
        if len(rows) == 1:
            return leaf
        if ones in (0, len(rows)):
            return leaf / 2
        splits = [[tuple(r for r in rows if column[r] == v) for v in (0, 1)] for column in values.T]
        grown = [of_node(left) * of_node(right) for left, right in splits if left and right]
        return (leaf + np.mean(grown)) / 2

    return of_node(tuple(range(len(kinds))))


@pytest.mark.parametrize("seed", range(4))
def test_the_drawn_trees_stand_for_all_of_them(seed):
    rng = np.random.default_rng(seed)
    examples = Examples.of(
        SWITCHES, SWITCHES.values[rng.permutation(16)[:10]], rng.integers(2, size=10)
    )
    prior = TreePrior(0.5, (2.0,), leaves_follow_labels=0, caution=math.inf, width=3000)
    trees = Trees(atoms_for(SWITCHES, examples), examples, prior)
    exact = evidence_of_every_tree(examples.values, examples.kinds)
    assert trees.log_evidence == pytest.approx(math.log(exact), abs=0.02)


def test_the_cues_agree_with_sampling_their_prior():
    labels = bioenv.draw_task(11).labels
    examples = Examples.of(CELL_WORLD, labels.values[:5], labels.y[:5])
    space = Space(CELL_WORLD, examples)
    cues = Cues(Features(space, locality=0), sharpness=1)

    weights = np.random.default_rng(0).normal(0, space.usual_distance**-0.5, (20_000, 19, 3))
    scores = np.exp(labels.X @ weights)
    chances = scores / scores.sum(axis=2, keepdims=True)
    likelihood = chances[:, range(5), labels.y[:5]].prod(axis=1)
    assert cues.log_evidence == pytest.approx(np.log(likelihood.mean()), abs=0.15)
    forecast = cues.probabilities(labels.values)
    assert forecast == pytest.approx(np.average(chances, axis=0, weights=likelihood), abs=0.06)
