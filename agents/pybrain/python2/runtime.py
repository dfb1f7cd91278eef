"""The built-in names of a translated module: Python 2's own, and those that `translate` calls."""

import decimal
import functools
import importlib
import itertools
import math
import operator
import sys
from collections.abc import Callable, Iterable
from types import BuiltinMethodType
from typing import Any

import numpy as np

from .arrays import as_number, lenient, whole
from .files import decode, encode, old_open

WHOLE = (int, np.integer, np.bool_)
HALF_AWAY = decimal.Context(prec=999, rounding=decimal.ROUND_HALF_UP)
_owed_a_space: set[int] = set()  # the files whose last print ended with a comma


def _is_whole(value: Any) -> bool:
    if isinstance(value, (np.ndarray, list, tuple)):
        return np.asarray(value).dtype.kind in "biu"
    return isinstance(value, WHOLE)


def divide(left: Any, right: Any) -> Any:
    if isinstance(left, float) or isinstance(right, float):  # the usual case, for speed
        return left / right
    return left // right if _is_whole(left) and _is_whole(right) else left / right


def divide_in_place(left: Any, right: Any) -> Any:
    rounds = _is_whole(left) and _is_whole(right)
    return (operator.ifloordiv if rounds else operator.itruediv)(left, right)


def old_round(number: Any, ndigits: int = 0) -> float:
    """A half goes away from zero, and the result is a float."""
    if not math.isfinite(number := float(as_number(number))):
        return number
    unit = decimal.Decimal(1).scaleb(-int(ndigits))
    return float(HALF_AWAY.quantize(decimal.Decimal(number), unit))


def text(value: Any, convert: Callable[[Any], Any] = str) -> Any:
    """`str`, which gave a float twelve digits."""
    return format(value, ".12") if type(value) is float and convert is str else convert(value)


class _Float(float):
    def __str__(self) -> str:
        return text(float(self))


def printable(values: Any) -> Any:
    """What fills the gaps of a text, with `%` or `format`."""
    if type(values) is tuple:
        return tuple(value if type(value) is tuple else printable(value) for value in values)
    return _Float(values) if type(values) is float else as_number(values)


class _Unicode(type):
    def __instancecheck__(cls, value: object) -> bool:
        return isinstance(value, str)

    def __call__(cls, value: Any = "", *args: Any, **options: Any) -> str:
        encoded = args or options or isinstance(value, bytes)
        return decode(value, *args, **options) if encoded else text(value)


def print_function(*values: Any, **options: Any) -> None:
    print(*map(text, values), **options)


def print_statement(*values: Any, end: str = "\n", file: Any = None) -> None:
    """A space comes before each value but a line's first. A closing comma arrives as `end=" "`."""
    file = sys.stdout if file is None else file
    for value in map(text, values):
        file.write(" " * (id(file) in _owed_a_space) + value)
        _owed_a_space.add(id(file))
        if value.endswith(("\n", "\t", "\r")):
            _owed_a_space.remove(id(file))
    if end == "\n":
        file.write(end)
        _owed_a_space.discard(id(file))


def old_map(function: Callable[..., Any] | None, *lists: Iterable[Any]) -> list[Any]:
    if len(lists) == 1:
        return list(lists[0] if function is None else map(function, lists[0]))
    rows = itertools.zip_longest(*lists)
    return list(rows if function is None else itertools.starmap(function, rows))


def old_filter(function: Callable[[Any], Any] | None, items: Iterable[Any]) -> Any:
    kept = filter(function, items)
    if isinstance(items, str):
        return "".join(kept)
    return tuple(kept) if isinstance(items, tuple) else list(kept)


def old_sorted(items: Iterable[Any], cmp: Any = None, key: Any = None, reverse: Any = 0) -> Any:
    order = key
    if cmp:
        order = functools.cmp_to_key((lambda a, b: cmp(key(a), key(b))) if key else cmp)
    return sorted(items, key=order, reverse=bool(reverse))


def _sort(items: list[Any], *args: Any, **options: Any) -> None:
    items[:] = old_sorted(items, *args, **options)


# What Python 3 and NumPy have dropped, on whatever can be iterated.
DROPPED: dict[str, Callable[..., Any]] = {
    "has_key": operator.contains,
    "next": next,
    "iterkeys": lambda owner: iter(owner.keys()),
    "itervalues": lambda owner: iter(owner.values()),
    "iteritems": lambda owner: iter(owner.items()),
    "xreadlines": iter,
    "decode": decode,
    "ptp": np.ptp,
    "tostring": lambda owner: owner.tobytes(),
}
# What Python 3 has changed, and on which type.
CHANGED: dict[str, tuple[type, Callable[..., Any]]] = {
    "keys": (dict, lambda owner: list(owner.keys())),
    "values": (dict, lambda owner: list(owner.values())),
    "items": (dict, lambda owner: list(owner.items())),
    "sort": (list, _sort),
    "encode": (str, encode),
    "format": (str, lambda owner, *args, **named: owner.format(*printable(args), **named)),
}
METHODS = DROPPED.keys() | CHANGED.keys() | {"message"}


def method(owner: Any, name: str) -> Any:
    """`owner.name` as Python 2 had it. A script's own attribute of that name comes first."""
    if name in DROPPED and not hasattr(owner, name) and isinstance(owner, Iterable):
        return functools.partial(DROPPED[name], owner)
    if name == "message" and isinstance(owner, Exception) and not hasattr(owner, name):
        return owner.args[0] if len(owner.args) == 1 else ""
    found = getattr(owner, name)
    kind, old = CHANGED.get(name, ((), found))
    changed = isinstance(owner, kind) and isinstance(found, BuiltinMethodType)
    return functools.partial(old, owner) if changed else found


def raw_input(prompt: Any = "") -> str:
    space = " " * (id(sys.stdout) in _owed_a_space)
    _owed_a_space.discard(id(sys.stdout))
    return input(f"{space}{prompt}")


NAMES = {
    "__divide__": divide,
    "__divide_in_place__": divide_in_place,
    "__import_all__": lambda statement: exec(statement, sys._getframe(1).f_globals),
    "__lenient__": lenient,
    "__method__": method,
    "__number__": as_number,
    "__print__": print_statement,
    "__printable__": printable,
    "__text__": text,
    "__whole__": whole,
    "StandardError": Exception,
    "apply": lambda function, args=(), options=None: function(*args, **options or {}),
    "basestring": str,
    "cmp": lambda left, right: int(left > right) - int(left < right),
    "file": old_open,
    "filter": old_filter,
    "long": int,
    "map": old_map,
    "open": old_open,
    "ord": lambda letter: letter if isinstance(letter, int) else ord(letter),  # an item of bytes
    "print": print_function,
    "range": lambda *bounds: list(range(*bounds)),
    "raw_input": raw_input,
    "reduce": functools.reduce,
    "reload": importlib.reload,
    "round": old_round,
    "sorted": old_sorted,
    "unichr": chr,
    "unicode": _Unicode("unicode", (str,), {}),
    "xrange": range,
    "zip": lambda *lists: list(zip(*lists, strict=False)),
}
