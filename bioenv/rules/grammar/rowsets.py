"""Sets of rows as bits, so that NumPy works on thousands of sets at once."""

import numpy as np
from numpy.typing import NDArray

from bioenv.rules.conditions import Mask
from bioenv.world import Ints

RowSets = NDArray[np.uint64]  # (..., words). The bits past the last row mean nothing.


def n_words(n_rows: int) -> int:
    return max(1, -(-n_rows // 64))


def to_sets(masks: Mask) -> RowSets:
    *shape, n_rows = masks.shape
    padded = np.zeros((*shape, 64 * n_words(n_rows)), bool)  # one long row packs more quickly
    padded[..., :n_rows] = masks
    return np.packbits(padded, bitorder="little").view(np.uint64).reshape(*shape, n_words(n_rows))


def to_masks(sets: RowSets, n_rows: int) -> NDArray[np.uint8]:
    as_bytes = np.ascontiguousarray(sets).view(np.uint8)
    return np.unpackbits(as_bytes, axis=-1, count=n_rows, bitorder="little")


def sizes(sets: RowSets) -> Ints:
    return np.einsum("...w->...", np.bitwise_count(sets).astype(np.int32))
