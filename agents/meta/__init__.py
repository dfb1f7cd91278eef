"""`meta`: a network that was trained on made-up tasks to read labels and answer at once."""

import functools
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

import numpy as np

from bioenv.learning.agent import Learner
from bioenv.world import Bits, Floats, Ints

from .evidence import gather
from .network import Network
from .view import View
from .weights import read_weights

WEIGHTS = Path(__file__).with_name("weights.npz")
GROUP_SIZE = 128  # the most labels that it read at once in training
MAX_GROUPS = 16
_VECTORS_AT_ONCE = 1024  # queries times kinds, so that the work stays in the processor's cache


@functools.cache
def trained_network() -> Network:
    return Network(read_weights(WEIGHTS))


@dataclass(kw_only=True, eq=False)
class Meta(Learner):
    """Fitting changes no weight: it is one pass of the network over the labels.

    Many labels are read in random groups, whose answers are averaged.
    """

    pretrained: ClassVar[bool] = True

    def _learn(self, bits: Bits, kinds: Ints) -> None:
        rows = np.random.default_rng(self.seed).permutation(len(kinds))[: GROUP_SIZE * MAX_GROUPS]
        self._view = View.of(self.world, bits[rows], kinds[rows])
        self._readings = []
        self._last: tuple[Bits, Floats] | None = None
        for group in np.array_split(rows, -(-len(rows) // GROUP_SIZE)):
            group.sort()
            shown = self._view.show(bits[group])[None]
            seen = gather(shown, kinds[group][None], self._view.sizes, self.world.n_kinds)
            self._readings.append((seen, trained_network().read(seen)))

    def _probabilities(self, bits: Bits) -> Floats:
        """The last answer is kept, since the game predicts and asks on the same cells."""
        if self._last is None or not np.array_equal(self._last[0], bits):
            self._last = bits.copy(), self._answer(bits)
        return self._last[1].copy()

    def _answer(self, bits: Bits) -> Floats:
        scores = np.zeros((len(bits), self.world.n_kinds))
        step = _VECTORS_AT_ONCE // self.world.n_kinds
        for start in range(0, len(bits), step):
            queries = self._view.show(bits[start : start + step])[None]
            for seen, values in self._readings:
                scores[start : start + step] += trained_network().answer(seen, values, queries)[0]
        scores = (scores - scores.max(axis=1, keepdims=True)) / len(self._readings)
        # Doubles and rounding keep the last bits, which differ between machines, from deciding.
        odds = np.exp(scores.round(9))
        return odds / odds.sum(axis=1, keepdims=True)
