"""Numba's cache on disk, made proof against damaged files and changes in other source files.

Numba has no public way to do this, so pyproject.toml bounds its version.
"""

import hashlib
import pickle
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

import numba
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys
from numba.core.serialize import dumps

from bioenv.errors import BioenvError
from bioenv.files import atomic_write
from bioenv.jit.fingerprint import fingerprint

SEAL_BYTES = hashlib.sha256().digest_size


def cached_njit(function: Callable[..., Any], options: dict[str, Any]) -> Any:
    kernel: Any = numba.njit(**options)(function)
    # Where neither the install nor the home is writable, each run compiles anew.
    if kernel is not function:  # it is, under NUMBA_DISABLE_JIT
        with suppress(RuntimeError):
            kernel._cache = _Cache(function, options)
    return kernel


class _Cache(FunctionCache):
    """A file for each signature. It starts with a seal: a hash of its sources and of its rest."""

    def __init__(self, function: Callable[..., Any], options: dict[str, Any]) -> None:
        super().__init__(function)
        self.function, self.options = function, options

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            contents = self._path(sig, target_context.codegen()).read_bytes()
        except OSError:
            return None
        seal, code = contents[:SEAL_BYTES], contents[SEAL_BYTES:]
        if seal != self._seal(code):
            return None
        # Numba's own cache first loads all that compiling needs, a third of a short command.
        rtsys.initialize(target_context)
        return self._impl.rebuild(target_context, pickle.loads(code))

    def save_overload(self, sig: Any, data: Any) -> None:
        if self._impl.check_cachable(data):
            code = dumps(self._impl.reduce(data))
            # A full disk is no reason not to run.
            with suppress(BioenvError), atomic_write(self._path(sig, data.codegen)) as file:
                file.write(self._seal(code) + code)

    def _path(self, sig: Any, codegen: Any) -> Path:
        key = self.function.__module__, sig, codegen.magic_tuple()  # a file may have two names
        variant = hashlib.sha256(repr(key).encode()).hexdigest()
        return Path(self.cache_path, f"{self._impl.filename_base}.{variant[:16]}.nbc")

    def _seal(self, code: bytes) -> bytes:
        return hashlib.sha256(self._sources + code).digest()

    @cached_property
    def _sources(self) -> bytes:
        config: Any = numba.config
        settings = numba.__version__, self.options, config.BOUNDSCHECK, config.OPT
        return repr(settings).encode() + fingerprint(self.function)
