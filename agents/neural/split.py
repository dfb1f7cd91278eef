"""Which labelled cells are held out. Each way gives a mask that is true for those cells."""

import numpy as np
from numpy.typing import NDArray

from bioenv.world import Bits, Ints

Mask = NDArray[np.bool_]
MANY_LABELS = 100  # from here on, a random quarter costs little and its error can be trusted


def at_random(bits: Bits, kinds: Ints, share: float, rng: np.random.Generator) -> Mask:
    """PyBrain's way, which may leave a kind wholly out of training."""
    held = np.ones(len(kinds), bool)
    held[rng.permutation(len(kinds))[: max(1, int(len(kinds) * (1 - share)))]] = False
    return held


def easiest(bits: Bits, kinds: Ints, share: float, rng: np.random.Generator) -> Mask:
    """The cells that training can best do without, but never the last one of a kind.

    Of many labels, the cells are drawn at random instead.
    """
    order, held = rng.permutation(len(kinds)), np.zeros(len(kinds), bool)
    count = int(np.ceil(len(kinds) * share - 0.5))
    if len(kinds) < MANY_LABELS:
        held[order] = _one_by_one(bits[order], kinds[order], count)
    else:
        _, first_of_kind = np.unique(kinds[order], return_index=True)
        held[np.delete(order, first_of_kind)[:count]] = True
    return held


def _one_by_one(bits: Bits, kinds: Ints, count: int) -> Mask:
    """Hold out the cell whose kind the other training cells give away most clearly, and repeat."""
    held, left = np.zeros(len(kinds), bool), np.bincount(kinds)
    shows = bits.astype(float)
    tally = (kinds == np.arange(len(left))[:, None]) @ shows  # cells by kind and value
    n_kinds = int(np.count_nonzero(left))
    for _ in range(min(count, len(kinds) - n_kinds)):
        # Of the other cells with a value, the share that has this kind. Each kind counts half a
        # cell more, so that one agreeing cell says less than five.
        agreement = (tally - 0.5) / (np.maximum(tally.sum(axis=0) - 1, 0) + 0.5 * n_kinds)
        ease = (agreement[kinds] * shows).sum(axis=1).round(9)
        ease[held | (left[kinds] == 1)] = -1
        cell = ease.argmax()
        held[cell] = True
        left[kinds[cell]] -= 1
        tally[kinds[cell]] -= shows[cell]
    return held


SPLITS = {"easiest": easiest, "random": at_random}
