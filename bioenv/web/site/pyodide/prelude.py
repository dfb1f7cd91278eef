"""Makes Pyodide ready to import bioenv. In the site it is the top-level module `prelude`."""

import gc
import io
import json
import json.scanner
import sys
import types
import zipfile
from collections.abc import Callable
from functools import cached_property, partial
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from typing import Any

PACKAGES = Path(__file__).parent


class LateModules:
    """Unpacks a module that the first frame did not need, when it is first imported."""

    def __init__(self, fetch: Callable[[], Any]) -> None:
        self._fetch = fetch
        self._names = set(json.loads((PACKAGES / "late.json").read_bytes()))

    @cached_property
    def _archive(self) -> zipfile.ZipFile:
        return zipfile.ZipFile(io.BytesIO(self._fetch().to_bytes()))

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if name not in self._names:
            return None
        stem = name.replace(".", "/")
        files = [f for f in self._archive.namelist() if f.startswith((f"{stem}/", f"{stem}."))]
        self._archive.extractall(PACKAGES, files)
        self._names.remove(name)
        folder = str((PACKAGES / stem).parent)
        sys.path_importer_cache.pop(folder, None)  # it remembers what the folder held
        return PathFinder.find_spec(name, [folder])


def prepare(fetch: Callable[[], Any] | None) -> None:
    gc.disable()  # until the imports are done; they make no garbage, and sweeping them is slow
    # Gymnasium imports multiprocessing, whose C part Pyodide lacks. The game never uses it.
    stub = sys.modules["_multiprocessing"] = types.ModuleType("_multiprocessing")
    vars(stub).update(SemLock=types.SimpleNamespace(SEM_VALUE_MAX=0), sem_unlink=None)
    # On deeply nested data, such as a forged link, the JSON reader that is written in C overflows
    # the browser's stack, which ends Pyodide. The one in Python raises a RecursionError.
    json.scanner.make_scanner = json.scanner.py_make_scanner  # type: ignore[attr-defined, misc]
    json.loads = partial(json.loads, cls=json.JSONDecoder)
    if fetch:
        sys.meta_path.append(LateModules(fetch))
