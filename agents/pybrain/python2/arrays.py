"""NumPy as Python 2 knew it: a fraction was an index, and an array of one number was a number."""

from typing import Any

import numpy as np

from ..column import Column


def as_number(value: Any) -> Any:
    """An array of one number, in a form that `float`, `int` and `%` take. Others pass unchanged."""
    return value.view(Column) if type(value) is np.ndarray and value.size == 1 else value


def whole(index: Any) -> Any:
    """An index or a shape, with its fractions cut off."""
    match index:
        case tuple():
            return tuple(map(whole, index))
        case slice():
            return slice(whole(index.start), whole(index.stop), whole(index.step))
        case list():
            return list(map(whole, index))
        case float() | np.floating():
            return int(index)
    return index


class _Lenient:
    """Stands in for an array during one subscript.

    The second try comes after `except`, so that a real mistake gives a single traceback.
    """

    __slots__ = ("array",)

    def __init__(self, array: Any) -> None:
        self.array = array

    def __getitem__(self, index: Any) -> Any:
        try:
            return self.array[index]
        except IndexError, TypeError:
            index = whole(index)
        return self.array[index]

    def __setitem__(self, index: Any, value: Any) -> None:
        try:
            self.array[index] = value
            return
        except IndexError, TypeError, ValueError:
            index = whole(index)
        self.array[index] = np.ravel(value)[0] if np.size(value) == 1 else value


def lenient(owner: Any) -> Any:
    return _Lenient(owner) if isinstance(owner, np.ndarray) else owner
