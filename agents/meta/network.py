"""The forward pass of `meta`, written once for NumPy arrays and torch tensors.

The network keeps a vector for each (labelled row, kind) and for each (value, kind). In every layer
a row hears from its values, and a value from the rows that have it. No weight belongs to a
particular row, value, attribute or kind, so their number, order and names do not matter.

Arrays of vectors have the shape (tasks, rows or values, kinds, width).
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from .evidence import N_ROW_FEATURES, N_VALUE_FEATURES, Evidence

Array = Any  # of NumPy or of torch

WIDTH, HIDDEN, LAYERS, ANSWER_LAYERS, LIKENESSES = 48, 64, 7, 3, 4


def shapes() -> dict[str, tuple[int, int]]:
    """The name and shape of every matrix of weights."""
    square, wider, narrower = (WIDTH, WIDTH), (WIDTH, HIDDEN), (HIDDEN, WIDTH)
    block = {"own": wider, "kinds": wider, "bias": (1, HIDDEN), "out": narrower}
    found = {"row.in": (N_ROW_FEATURES, WIDTH), "value.in": (N_VALUE_FEATURES, WIDTH)}
    for layer in range(LAYERS):
        found |= {f"to_rows{layer}": square, f"to_values{layer}": square}
        found |= {f"world{layer}": square, f"context{layer}": wider}
        for part in ("row", "attribute", "value"):
            found |= {f"{part}{layer}.{name}": shape for name, shape in block.items()}
    for layer in range(ANSWER_LAYERS):
        found |= {f"query{layer}.{name}": shape for name, shape in block.items()}
    found |= {"to_queries": square, "distance": (WIDTH, LIKENESSES)}
    return found | {"likeness": (LIKENESSES, WIDTH), "score": (WIDTH, 1)}


def _standardised(vectors: Array) -> Array:
    mean = np.full(WIDTH, 1 / WIDTH)  # a product is faster than NumPy's short means
    flat = vectors.reshape(-1, WIDTH)
    centred = flat - (flat @ mean)[:, None]
    centred /= np.sqrt((centred * centred) @ mean + 1e-5)[:, None]
    return centred.reshape(vectors.shape)


@dataclass(frozen=True)
class Network:
    """Training passes torch's versions of the four functions, so that gradients flow."""

    weights: Mapping[str, Array]
    relu: Callable[[Array], Array] = lambda x: np.maximum(x, 0)
    exp: Callable[[Array], Array] = np.exp
    log: Callable[[Array], Array] = np.log
    norm: Callable[[Array], Array] = _standardised

    def read(self, seen: Evidence) -> Array:
        """What the labels say about each value and kind."""
        rows = self._linear("row.in", seen.row_features)
        values = self._linear("value.in", seen.value_features)
        for layer in range(LAYERS):
            rows = rows + _mix(
                seen.values_of_row, self._linear(f"to_rows{layer}", self.norm(values))
            )
            rows = self._think(f"row{layer}", rows)
            heard = self._linear(f"to_values{layer}", self.norm(rows))
            values = values + _mix(seen.rows_of_value, heard)

            attributes = _mix(seen.values_of_attribute, values)
            world = self._linear(f"world{layer}", self.norm(attributes).mean(1)[:, None])
            attributes = self._think(f"attribute{layer}", attributes + world)
            context = self._linear(f"context{layer}", self.norm(attributes))
            values = self._think(f"value{layer}", values, _mix(seen.attribute_of_value, context))
        return self.norm(values)

    def answer(self, seen: Evidence, values: Array, bits: Array) -> Array:
        """(tasks, queries, kinds): log-odds for queries given as (tasks, queries, values) bits."""
        n_attributes = seen.values_of_attribute.shape[1]
        queries = _mix(bits / n_attributes**0.5, self._linear("to_queries", values))
        queries = queries + self._linear("likeness", self._likeness(seen, values, bits))
        for layer in range(ANSWER_LAYERS):
            queries = self._think(f"query{layer}", queries)
        return self._linear("score", queries)[..., 0]

    def _likeness(self, seen: Evidence, values: Array, bits: Array) -> Array:
        """How near each query is to the rows of each kind, by distances that the network sets."""
        costs = self.log(1 + self.exp(self._linear("distance", values).clip(max=20)))
        costs = _mix(seen.kinds, costs.swapaxes(1, 2)) * seen.bits[..., None]  # rows, values
        nearness = self.exp(-_mix(1 - bits, costs.swapaxes(1, 2)).clip(max=30))  # queries, rows
        by_kind = _mix(seen.kinds.swapaxes(1, 2), nearness.swapaxes(1, 2))
        return self.log(by_kind.swapaxes(1, 2) + 1e-3) / 3 + 1

    def _think(self, name: str, vectors: Array, context: Array = None) -> Array:
        """One hidden layer, which sees each vector beside the mean over all kinds."""
        own = self.norm(vectors)
        shared = self._linear(f"{name}.kinds", own.sum(2)[:, :, None] / own.shape[2])
        hidden = self._linear(f"{name}.own", own) + (shared + self.weights[f"{name}.bias"])
        if context is not None:
            hidden = hidden + context
        return vectors + self._linear(f"{name}.out", self.relu(hidden))

    def _linear(self, name: str, vectors: Array) -> Array:
        flat = vectors.reshape(-1, vectors.shape[-1]) @ self.weights[name]
        return flat.reshape(*vectors.shape[:-1], -1)


def _mix(shares: Array, vectors: Array) -> Array:
    """Weighted sums along the second axis: `shares` has the shape (tasks, new, old)."""
    mixed = shares @ vectors.reshape(*vectors.shape[:2], -1)
    return mixed.reshape(*mixed.shape[:2], *vectors.shape[2:])
