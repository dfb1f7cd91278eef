"""Naive Bayes: each kind has its usual values, and each attribute is a clue of its own."""

import numpy as np

from bioenv.rules.grammar.examples import Examples
from bioenv.world import Floats, Ints, World

_INDEPENDENCE = 0.5  # real attributes repeat one another, so each clue counts for only this much


class Naive:
    def __init__(self, world: World, examples: Examples) -> None:
        # Each attribute has one more place, before its values, for an unknown one.
        self._first = world.first_bit + np.arange(len(world.sizes)) + 1
        examples, sizes = examples.shuffled(), np.add(world.sizes, 1)
        places = self._first + examples.values
        usual = np.bincount(places.ravel(), minlength=sizes.sum()) + 1 / np.repeat(sizes, sizes)
        # Each kind starts as if it had one row, with the values of all kinds mixed.
        self._counts = np.repeat(usual[:, None] / (len(examples) + 1), world.n_kinds, axis=1)
        self._totals = np.zeros(world.n_kinds)

        # The evidence: it foretells some labels, counts them, and goes on with a few more.
        self.log_evidence, start = 0.0, 0
        while start < len(examples):
            batch = slice(start, start + 1 + min(start // 8, 500))
            kinds, chances = examples.kinds[batch], self.probabilities(examples.values[batch])
            self.log_evidence += float(np.log(chances[np.arange(len(kinds)), kinds] + 1e-12).sum())
            np.add.at(self._counts, (places[batch], kinds[:, None]), 1)
            np.add.at(self._totals, kinds, 1)
            start = batch.stop

    def probabilities(self, values: Ints) -> Floats:
        log_shares = np.log(self._counts / (self._totals + 1))
        clues = sum(log_shares.take(places, axis=0) for places in (self._first + values).T)
        scores = np.log(self._totals + 0.5) + _INDEPENDENCE * clues
        chances = np.exp(scores - scores.max(axis=1, keepdims=True))
        return chances / chances.sum(axis=1, keepdims=True)
