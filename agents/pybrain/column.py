"""Arrays to and from scripts. In PyBrain's time, an array of one number counted as that number."""

import operator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bioenv.errors import BioenvError, quote
from bioenv.world import Floats


class Column(np.ndarray):
    """Lets `float(net.activate(x))` and `int(target)` work, and otherwise acts as a plain array."""

    def _number(self) -> Any:
        return self.item() if self.size == 1 else np.asarray(self)  # which gives NumPy's error

    def __float__(self) -> float:
        return float(self._number())

    def __int__(self) -> int:
        return int(self._number())

    def __index__(self) -> int:
        return operator.index(self._number())

    def __round__(self, ndigits: int | None = None) -> Any:
        return round(self._number(), ndigits)  # Python 2's round took whatever `float` took

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        """Arithmetic keeps the class, but a sum must be a number and not an array without axes."""
        return array[()] if return_scalar else array.view(Column)

    def __repr__(self) -> str:
        return repr(np.asarray(self))

    def __reduce_ex__(self, protocol: Any) -> Any:
        """A script's pickled results must open without this library."""
        return np.asarray(self).__reduce_ex__(protocol)


def number_in(value: Any, what: str) -> float:
    """A number that may come bare, or as a list or an array of one."""
    if type(value) is float:
        return value
    try:
        if isinstance(value, np.ndarray):
            return float(value.item())
        (number,) = value if isinstance(value, (list, tuple)) else (value,)
        return float(number)
    except TypeError, ValueError:
        raise BioenvError(f"{what} must be one number, not {quote(value)}") from None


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


def for_scripts(array: NDArray[Any]) -> NDArray[Any]:
    """A view that is a `Column`, if each row is one number. Other arrays need none."""
    return array.view(Column) if array.shape[-1] == 1 else array
