"""A hash of all that Numba builds into a kernel: its code, its constants, and what it calls."""

import hashlib
import sys
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np
from numba.extending import is_jitted

LIBRARIES = {"numpy", "numba", "llvmlite", *sys.stdlib_module_names}


def fingerprint(function: Callable[..., Any]) -> bytes:
    digest = hashlib.sha256()
    for part in _parts(function, [], set()):
        digest.update(part)
    return digest.digest()


def _parts(value: Any, names: list[str], seen: set[FunctionType]) -> Iterator[bytes]:
    """`names` are those in the code that uses `value`: of a module, only they can matter."""
    if is_jitted(value):
        value = value.py_func
    if isinstance(value, FunctionType):
        if value not in seen and not _is_library(value.__module__):
            seen.add(value)
            yield from _function_parts(value, seen)
    elif isinstance(value, ModuleType):
        if not _is_library(value.__name__):
            for name in names:
                if name in vars(value):
                    others = [other for other in names if other != name]
                    yield from _parts(vars(value)[name], others, seen)
    elif isinstance(value, np.ndarray):
        yield repr((value.dtype, value.shape)).encode() + value.tobytes()
    elif isinstance(value, tuple):
        for member in value:
            yield from _parts(member, names, seen)
    elif isinstance(value, type):  # a named tuple or an enumeration
        yield repr([getattr(value, name, None) for name in ("_fields", "__members__")]).encode()
    elif isinstance(value, int | float | complex | str | bytes | np.generic | np.dtype | None):
        yield repr(value).encode()


def _function_parts(function: FunctionType, seen: set[FunctionType]) -> Iterator[bytes]:
    yield source_hash(function.__code__.co_filename)
    names = sorted(set(_names(function.__code__)))
    used = [function.__globals__[name] for name in names if name in function.__globals__]
    enclosed = [cell.cell_contents for cell in function.__closure__ or ()]
    yield from _parts((*used, *enclosed, function.__defaults__), names, seen)


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)


@cache
def source_hash(filename: str) -> bytes:
    """A hash of a whole file, which covers the options of its decorators too."""
    path = Path(filename)
    return hashlib.sha256(path.read_bytes() if path.is_file() else b"").digest()


def _is_library(module: str | None) -> bool:
    return (module or "").partition(".")[0] in LIBRARIES
