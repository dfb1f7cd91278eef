"""The weights of a network with one hidden layer: how they start, and what they answer."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from bioenv.world import Bits, Floats

from ..pybrain.core.engine import Engine
from ..pybrain.core.layout import Activation, Edge, Layout, Node, lay_out, padded

DETECTOR_WEIGHT, DETECTOR_BIAS = 4.0, -5.5  # a unit gives 0.18 if its bit is set, and else 0.004
FAINT_WEIGHT, FAINT_BIAS = 0.5, -2.0  # a unit gives about 0.12, whatever the cell
JITTER = 0.05  # lets two units that watch the same bit grow apart


class Weights(NamedTuple):
    """A network without biases has empty ones."""

    hidden_bias: Floats  # (hidden,)
    output_bias: Floats  # (kinds,)
    hidden: Floats  # (hidden, bits)
    output: Floats  # (kinds, hidden)

    def outputs(self, bits: Bits) -> Floats:
        """The (n, kinds) outputs, by the compiled code that training uses."""
        engine, outputs = self.engine(), np.empty((len(bits), len(self.output)))
        engine.activate(self.flat(), pad(bits), outputs, engine.units)
        return outputs

    def activations(self, bits: Bits) -> Floats:
        """The (n, hidden) values of the sigmoid units."""
        sums = bits @ self.hidden.T + (self.hidden_bias if len(self.hidden_bias) else 0)
        return 0.5 + 0.5 * np.tanh(sums / 2)  # the sigmoid, in a form that cannot overflow

    def engine(self) -> Engine:
        return Engine(_layout(*self.hidden.shape, len(self.output), len(self.hidden_bias) > 0))

    def flat(self) -> Floats:
        return np.concatenate(self, axis=None)

    def filled(self, flat: Floats) -> Weights:
        """Weights of the same shapes, with the numbers of `flat`."""
        parts, start = [], 0
        for part in self:
            parts.append(flat[start : start + part.size].reshape(part.shape))
            start += part.size
        return Weights(*parts)


def zeros(n_bits: int, hidden: int, n_kinds: int, bias: bool) -> Weights:
    biases = np.zeros(hidden if bias else 0), np.zeros(n_kinds if bias else 0)
    return Weights(*biases, np.zeros((hidden, n_bits)), np.zeros((n_kinds, hidden)))


def noise(blank: Weights, spread: float, rng: np.random.Generator) -> Weights:
    """Every weight from a normal distribution."""
    return blank.filled(spread * rng.standard_normal(len(blank.flat())))


def detectors(blank: Weights, n_attributes: int, rng: np.random.Generator) -> Weights:
    """Each hidden unit starts as a detector of one bit, and the outputs start at 0.

    Training then begins by asking what each value says of the kind, and mixes values only where
    that fails. With fewer units than bits, detectors would leave some bits out: then each unit
    starts nearly silent, and listens faintly to all.
    """
    n_units, n_bits = blank.hidden.shape
    if n_units >= n_bits:
        hidden, bias = rng.uniform(-JITTER, JITTER, (n_units, n_bits)), DETECTOR_BIAS
        hidden[np.arange(n_units), np.arange(n_units) % n_bits] += DETECTOR_WEIGHT
    else:
        reach = FAINT_WEIGHT / np.sqrt(n_attributes)
        hidden, bias = rng.uniform(-reach, reach, (n_units, n_bits)), FAINT_BIAS
    if len(blank.hidden_bias):
        return blank._replace(hidden=hidden, hidden_bias=np.full(n_units, bias))
    return blank._replace(hidden=hidden + bias / n_attributes)  # one bit of each attribute is set


def pad(bits: Bits) -> Bits:
    """The rows as the compiled code takes them: with zeros up to a whole block."""
    rows = np.zeros((len(bits), padded(bits.shape[1])), np.int8)
    rows[:, : bits.shape[1]] = bits
    return rows


@lru_cache(maxsize=8)
def _layout(n_units: int, n_bits: int, n_kinds: int, bias: bool) -> Layout:
    nodes = (
        Node(Activation.BIAS, 1, -1, -1),
        Node(Activation.LINEAR, n_bits, 0, -1),
        Node(Activation.SIGMOID, n_units, -1, -1),
        Node(Activation.LINEAR, n_kinds, -1, 0),
    )
    pairs = [(0, 2), (0, 3), (1, 2), (2, 3)] if bias else [(1, 2), (2, 3)]  # the order of `flat`
    edges = (Edge(a, b, range(nodes[a].size), range(nodes[b].size), True) for a, b in pairs)
    return lay_out(nodes, tuple(edges))
