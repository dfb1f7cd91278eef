"""Graded resemblance, which no short rule expresses.

Each kind has a score that is alike for similar rows, and the highest tends to win: a Gaussian
process under a softmax. With no `locality` that is a weighted sum of the values. With more,
combinations of values count, and in the end only the nearest labels do.
"""

import math

import numpy as np

from bioenv.rules.grammar.examples import Examples
from bioenv.world import Floats, Ints, World

from . import cue_kernels as kernels

_MOST_BASIS = 160  # labels that span the scores
_MOST_LEARNT = 1500  # the rest only add to the evidence


class Space:
    """The distances of rows from the first labels, which come in a fixed random order."""

    def __init__(self, world: World, examples: Examples) -> None:
        examples = examples.shuffled()
        self.n_kinds, self.kinds = world.n_kinds, examples.kinds.astype(np.uint8)
        self._bands = np.array([[attribute.n_bands] for attribute in world.attributes])
        self._basis = self._positions(examples.values[:_MOST_BASIS])
        self._latest: tuple[Ints, Floats] = np.empty(0, np.int16), np.empty(0)
        self.label_distances = self.distances(examples.values)
        # Two random rows differ by about this much. Few labels say little of it.
        expected = sum(1 / 3 if a.edges else 1 - 1 / len(a.values) for a in world.attributes)
        self.usual_distance = max(expected, 0.5)
        if world.is_table:
            among = self.label_distances[:, :_MOST_BASIS]
            self.usual_distance = (among.sum(dtype=float) + 4 * self.usual_distance) / (
                among.size + 4
            )
        self.greatest_distance = len(world.attributes) / self.usual_distance

    def _positions(self, values: Ints) -> Floats:
        """Bands lie between 0 and 1, and all other values at least 1 apart."""
        is_band = (values.T >= 0) & (self._bands > values.T)
        in_line = values.T / np.maximum(self._bands - 1, 1)
        return np.ascontiguousarray(np.where(is_band, in_line, values.T + 3.0), np.float32)

    def distances(self, values: Ints) -> Floats:
        latest, distances = self._latest
        if values is not latest:  # several sorts of cues ask in turn
            distances = np.zeros((self._basis.shape[1], len(values)), np.float32)
            kernels.add_distances(self._basis, self._positions(values), distances)
            self._latest = values, distances
        return distances


class Cues:
    """One locality and one sharpness: how far apart the scores of two rows tend to be."""

    def __init__(self, features: Features, sharpness: float) -> None:
        self._features, space = features, features.space
        n_labels, rank = features.by_label.shape
        belief = kernels.Belief(
            means=np.zeros((space.n_kinds, rank)),
            covariance=sharpness**2 * np.eye(rank),
            sites=np.zeros((n_labels, space.n_kinds + 2)),
            direction=np.empty(rank),
            scores=np.empty((3, space.n_kinds)),
        )
        # How much a unit of variance flattens the softmax. It matches the mean of a normal maximum.
        softening = 1 / (0.45 + 1.13 * math.log(space.n_kinds))
        labels = (features.by_label, space.kinds[:n_labels], softening)
        self.log_evidence = kernels.absorb(belief, *labels)
        for _ in range(2 if n_labels <= 400 else 0):
            kernels.absorb(belief, *labels)
        doubt = 1 / (1 / belief.sites[n_labels // 2 :, -1]).mean()
        self._weights = belief.means / math.sqrt(1 + softening * doubt)
        kernels.solve(features.triangle, self._weights)
        if len(rest := space.kinds[n_labels:]):
            chances = self._forecast(space.label_distances[:, n_labels:])
            self.log_evidence += float(np.log(chances[np.arange(len(rest)), rest] + 1e-9).sum())

    def probabilities(self, values: Ints) -> Floats:
        return self._forecast(self._features.space.distances(values))

    def _forecast(self, distances: Floats) -> Floats:
        covariance = self._features.covariance(distances[self._features.basis])
        scores = np.einsum("kb,br->kr", self._weights, covariance)
        chances = np.exp(scores - scores.max(axis=0))
        return (chances / chances.sum(axis=0)).T


class Features:
    """Coordinates of the labels in which the prior on the weights is a standard normal."""

    def __init__(self, space: Space, locality: float) -> None:
        self.space, self._locality = space, locality
        covariance = self.covariance(space.label_distances[:, :_MOST_LEARNT])
        features, basis = np.empty(covariance.shape), np.empty(len(covariance), np.int32)
        rank = kernels.factorise(covariance, features, basis)
        self.basis = basis[:rank]
        self.by_label = np.ascontiguousarray(features[:rank].T)
        self.triangle = np.ascontiguousarray(features[:rank, self.basis])

    def covariance(self, distances: Floats) -> Floats:
        """At the usual distance it has fallen by 1."""
        relative = np.divide(distances, self.space.usual_distance, dtype=float, order="C")
        if self._locality:
            return np.exp(-self._locality * relative) / -math.expm1(-self._locality)
        return self.space.greatest_distance - relative
