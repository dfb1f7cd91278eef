"""Calls the kernels that `bioenv.web.kernels` has compiled to WebAssembly.

Each variant of a kernel is a C function of three lists: the addresses of its arrays, its whole
numbers (the arrays' shapes among them), and its floats. Results overwrite the last two lists.
"""

import ctypes
import json
from collections.abc import Callable, Iterable, Iterator
from functools import cache, wraps
from pathlib import Path
from typing import Any

import numpy as np

FOLDER = Path(__file__).parent
MODULE, MANIFEST = "kernels.wasm", "kernels.json"
WHOLE, REAL, TRUTH, NOTHING = "int", "float", "bool", "none"


def array_form(dtype: np.dtype[Any], ndim: int) -> str:
    """How the manifest names a kind of array."""
    return f"{dtype.str}[{ndim}]"


def stand_in(name: str, function: Callable[..., Any]) -> Callable[..., Any]:
    """What Python calls in place of a kernel."""

    @wraps(function)
    def call(*arguments: Any) -> Any:
        if name not in _manifest():
            return function(*arguments)
        leaves = list(_leaves(arguments))
        return _call(_variant(name, tuple(map(_form, leaves))), leaves)

    return call


def _leaves(values: Iterable[Any]) -> Iterator[Any]:
    for value in values:
        if isinstance(value, tuple):
            yield from _leaves(value)
        else:
            yield value


def _form(value: Any) -> str:
    if isinstance(value, np.ndarray):
        return array_form(value.dtype, value.ndim)
    if isinstance(value, float | np.floating):
        return REAL
    return NOTHING if value is None else WHOLE


@cache
def _variant(name: str, forms: tuple[str, ...]) -> dict[str, Any]:
    """The variant for these arguments. What has 64 bits on a desktop may have 32 here."""
    variants = _manifest()[name]

    def widened(forms: Iterable[str]) -> list[str]:
        return [form.replace("<i4", "<i8").replace(WHOLE, REAL) for form in forms]

    exact = [variant for variant in variants if tuple(variant["arguments"]) == forms]
    near = [variant for variant in variants if widened(variant["arguments"]) == widened(forms)]
    if not near:
        raise TypeError(f"{name} was not compiled for the arguments {', '.join(forms)}")
    return (exact or near)[0]


def _call(variant: dict[str, Any], leaves: list[Any]) -> Any:
    arrays, wholes, reals = [], [], []
    for form, value in zip(variant["arguments"], leaves, strict=True):
        if form == REAL:
            reals.append(value)
        elif form == WHOLE:
            wholes.append(value)
        elif form != NOTHING:
            dtype = value.dtype if value.dtype.names else form.partition("[")[0]
            arrays.append((value, np.ascontiguousarray(value, dtype)))
            wholes += value.shape
    results = variant["results"]
    lists = (
        (ctypes.c_void_p * len(arrays))(*(passed.ctypes.data for _, passed in arrays)),
        (ctypes.c_int64 * (len(wholes) + len(results)))(*wholes),
        (ctypes.c_double * (len(reals) + len(results)))(*reals),
    )
    _function(variant["symbol"])(*lists)
    for given, passed in arrays:
        if passed is not given and given.flags.writeable:
            given[...] = passed
    answers = tuple(
        lists[2][at] if form == REAL else bool(lists[1][at]) if form == TRUTH else lists[1][at]
        for at, form in enumerate(results)
    )
    return answers if variant["returns_tuple"] else answers[0] if answers else None


@cache
def _manifest() -> dict[str, list[dict[str, Any]]]:
    return json.loads((FOLDER / MANIFEST).read_bytes())


@cache
def _function(symbol: str) -> Callable[..., None]:
    function = ctypes.CDLL(str(FOLDER / MODULE))[symbol]  # Pyodide loads a module only once
    function.restype = None
    return function
