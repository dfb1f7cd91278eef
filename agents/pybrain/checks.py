"""The errors that every part of the library gives in the same words."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from bioenv.errors import BioenvError
from bioenv.world import Floats

SCOPE = (
    "agents.pybrain covers PyBrain's feed-forward networks, supervised trainers, data sets and "
    "tables of action values, but not recurrent networks or optimisers."
)


class UnsupportedError(BioenvError, NotImplementedError):
    """A script uses a part of PyBrain that this library leaves out."""


def unsupported(piece: str) -> UnsupportedError:
    return UnsupportedError(f"{piece} is not supported. {SCOPE}")


def refuse_own(part: object, *methods: str) -> None:
    """The compiled code would ignore a subclass's own arithmetic, and give other numbers."""
    for method in methods:
        if hasattr(part, method):
            raise unsupported(f"{type(part).__name__}, with its own {method},")


def unwrapped(row: Any) -> list[Any]:
    """A row's numbers. Old NumPy let some be arrays of one, such as an output that is fed back."""
    return [np.asarray(item).item() for item in row]


def as_floats(values: ArrayLike, what: str) -> Floats:
    """`values` in the one array type that the compiled code takes, copied only if need be."""
    try:
        try:
            array: Any = np.ascontiguousarray(values, np.float64)
        except ValueError:
            array = np.array(unwrapped(values), np.float64)
    except (TypeError, ValueError) as error:
        raise BioenvError(f"{what} must be numbers: {error}") from error
    return array if array.flags.carray else array.copy()
