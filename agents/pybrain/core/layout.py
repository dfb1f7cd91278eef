"""A network's graph as two tables, and the place of each unit and weight in padded arrays.

Each layer's units are padded to whole blocks of eight. A full connection stores, for each block
that it feeds, eight weights from its first source unit, then eight from the second, and so on.
"""

import math
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bioenv.world import Floats, Ints

WIDTH = 8
HALF = WIDTH // 2
EXPONENT_LIMIT = 500.0


class Activation(IntEnum):
    LINEAR = 0
    SIGMOID = 1
    TANH = 2
    SOFTMAX = 3
    RELU = 4
    BIAS = 5


class Node(NamedTuple):
    """A layer, and the column where it starts in the network's input and output, or -1."""

    activation: Activation
    size: int
    input_at: int
    output_at: int


class Edge(NamedTuple):
    """A connection from some units of one node to some units of a later one."""

    source: int
    target: int
    source_units: range
    target_units: range
    weighted: bool


# `learns`: whether any weight lies upstream, so that the error is worth passing back this far.
LAYER_FIELDS = ("activation", "start", "end", "input", "output", "first_link", "end_link", "learns")
# `weights` is -1 for an identity connection.
LINK_FIELDS = ("source", "sources", "start", "end", "weights", "source_learns")


@dataclass(frozen=True, eq=False)
class Layout:
    layers: NDArray[np.void]  # in topological order
    links: NDArray[np.void]  # grouped by the layer that they feed
    slots: Ints  # where each of the network's `params` lies among the padded weights
    n_units: int
    n_weights: int


def padded(size: int) -> int:
    return -(-size // WIDTH) * WIDTH


def aligned_zeros(*shape: int) -> Floats:
    """Zeros whose blocks of eight each lie within one cache line."""
    size = math.prod(shape)
    spare = np.zeros(size + WIDTH)
    start = -spare.__array_interface__["data"][0] // spare.itemsize % WIDTH
    return spare[start : start + size].reshape(shape)


def _table(rows: list[tuple[int, ...]], fields: tuple[str, ...]) -> NDArray[np.void]:
    return np.array(rows, dtype=[(field, np.int64) for field in fields])


@lru_cache(maxsize=8)
def lay_out(nodes: tuple[Node, ...], edges: tuple[Edge, ...]) -> Layout:
    """Lay out nodes in topological order, and edges in the order of their `params`."""
    # The first block stays empty: a sliced identity connection may reach back into it.
    starts = np.cumsum([WIDTH, *(padded(node.size) for node in nodes)]).tolist()
    learns = [False] * len(nodes)
    incoming: list[list[tuple[int, ...]]] = [[] for _ in nodes]
    slots, n_weights = [np.empty(0, np.intp)], 0
    for edge in edges:
        sources, targets = len(edge.source_units), edge.target_units
        source, target = starts[edge.source] + edge.source_units.start, starts[edge.target]
        span = (source, sources, target + targets.start, target + targets.stop)
        weights = n_weights if edge.weighted else -1
        incoming[edge.target].append((*span, weights, learns[edge.source]))
        learns[edge.target] |= edge.weighted or learns[edge.source]
        if edge.weighted:
            block, lane = np.divmod(np.array(targets)[:, None], WIDTH)
            slots.append((weights + (block * sources + np.arange(sources)) * WIDTH + lane).ravel())
            n_weights += padded(nodes[edge.target].size) * sources

    layers: list[tuple[int, ...]] = []
    links: list[tuple[int, ...]] = []
    for node, start, feeds, learning in zip(nodes, starts, incoming, learns, strict=False):
        own_links = (len(links), len(links) + len(feeds))
        place = (start, start + node.size, node.input_at, node.output_at)
        layers.append((int(node.activation), *place, *own_links, learning))
        links += feeds
    tables = _table(layers, LAYER_FIELDS), _table(links, LINK_FIELDS)
    return Layout(*tables, np.concatenate(slots), starts[-1], n_weights)
