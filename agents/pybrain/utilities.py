"""The small helpers that scripts import."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from bioenv.errors import BioenvError
from bioenv.world import Floats

from .core.layout import EXPONENT_LIMIT
from .named import Named as Named  # scripts import it from here


def percentError(out: ArrayLike, true: ArrayLike) -> float:
    """The percentage of items that differ."""
    found, wanted = np.ravel(out), np.ravel(true)
    if len(found) != len(wanted) or len(found) == 0:
        raise BioenvError(
            f"percentError cannot compare {len(found)} answers with {len(wanted)} classes"
        )
    return 100.0 * int(np.count_nonzero(found != wanted)) / len(found)


def fListToString(a_list: Iterable[float], a_precision: int = 3) -> str:
    numbers = (f"{np.round(x, a_precision):g}".ljust(a_precision + 3) for x in a_list)
    return f"[{', '.join(numbers)}]"


def one_to_n(val: int, maxval: int) -> Floats:
    """A one-hot vector."""
    vector = np.zeros(maxval)
    vector[val] = 1
    return vector


def n_to_one(arr: ArrayLike) -> int:
    """The inverse of `one_to_n`."""
    return int(np.flatnonzero(np.equal(arr, 1))[0])


def safeExp(x: ArrayLike) -> Floats:
    return np.exp(np.clip(x, -EXPONENT_LIMIT, EXPONENT_LIMIT))


def sigmoid(x: ArrayLike) -> Floats:
    return 1 / (1 + safeExp(np.negative(x)))
