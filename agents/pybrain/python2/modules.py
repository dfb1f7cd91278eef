"""Imports in a Python 2 program: its own modules, and the standard library as it was."""

import builtins
import collections
import importlib
import io
import itertools
import operator
import random
import string
import sys
import tokenize
from collections import abc
from collections.abc import Iterable, MutableSequence, Sequence
from dataclasses import dataclass
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

import numpy as np
from fissix.fixes.fix_imports import MAPPING
from fissix.fixes.fix_urllib import MAPPING as MOVED_IN_URLLIB

from . import runtime
from .files import PICKLE, TEXT
from .translate import translate

RENAMED = MAPPING | {"UserDict": "collections", "Image": "PIL.Image", "ImageDraw": "PIL.ImageDraw"}
SETS = ModuleType("sets")
vars(SETS).update(Set=set, ImmutableSet=frozenset)
OUR_OWN = {"pickle": PICKLE, "cPickle": PICKLE, "sets": SETS}


def _old_urllib(name: str) -> ModuleType:
    module = importlib.import_module("urllib") if name == "urllib" else ModuleType(name)
    for home, names in MOVED_IN_URLLIB[name]:
        modern = vars(importlib.import_module(home))
        vars(module).update({old: modern[old] for old in modern.keys() & names})
    return module


def old_import(
    name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
) -> ModuleType:
    """Looks in the importer's own package first, and knows the old names of modules."""
    package = sys.modules.get((globals or {}).get("__package__") or "")
    top = name.partition(".")[0]
    if level == 0 and package and PathFinder.find_spec(top, package.__path__):
        explicit = "absolute_import" in globals
        return __import__(name, globals, locals, fromlist, 0 if explicit else 1)
    if level == 0 and name in OUR_OWN and (name == "pickle" or not PathFinder.find_spec(name)):
        return OUR_OWN[name]
    if level == 0 and name in MOVED_IN_URLLIB:
        return _old_urllib(name)
    if level == 0 and name in RENAMED and not PathFinder.find_spec(name):
        return importlib.import_module(RENAMED[name])
    return __import__(name, globals, locals, fromlist, level)


def execfile(filename: str, *scopes: Any) -> None:
    caller = sys._getframe(1)
    scopes = scopes or (caller.f_globals, caller.f_locals)
    scopes[0]["__builtins__"] = BUILTINS
    exec(translate(Path(filename).read_bytes(), filename), *scopes)


def old_input(prompt: Any = "") -> Any:
    """What the user types is a Python 2 expression."""
    source, caller = f"__typed__ = {runtime.raw_input(prompt)}", sys._getframe(1)
    scope = {**caller.f_globals, **caller.f_locals}
    exec(translate(source.encode(), "<input>"), scope)
    return scope["__typed__"]


BUILTINS = vars(builtins) | runtime.NAMES
BUILTINS.update(__import__=old_import, execfile=execfile, input=old_input)


class Loader(SourceFileLoader):
    def get_code(self, fullname: str) -> CodeType:
        """Never from a cache, and never into one, where Python 3 would find it."""
        source = self.get_data(self.path)
        code = translate(source, self.path)
        declared, _ = tokenize.detect_encoding(io.BytesIO(source).readline)
        if TEXT["encoding"] == "utf-8":
            TEXT["encoding"] = declared.removesuffix("-sig")
        return code

    def exec_module(self, module: ModuleType) -> None:
        try:
            code = self.get_code(module.__name__)
            vars(module)["__builtins__"] = BUILTINS
        except SyntaxError:
            if module.__name__ == "__main__":
                raise
            code = self.source_to_code(self.get_data(self.path), self.path)  # it may be Python 3
        exec(code, vars(module))


@dataclass
class Finder:
    """Translates every module that lies outside the folders of installed libraries."""

    libraries: list[Path]

    def find_spec(
        self, fullname: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(fullname, path)
        if spec and isinstance(spec.loader, SourceFileLoader):
            file = Path(spec.loader.path).resolve()
            if not any(file.is_relative_to(folder) for folder in self.libraries):
                spec.loader = Loader(fullname, spec.loader.path)
        return spec


def _choice(items: Sequence[Any]) -> Any:
    return items[int(random.random() * len(items))]


def _shuffle(items: MutableSequence[Any]) -> None:
    for place in range(len(items) - 1, 0, -1):
        other = int(random.random() * (place + 1))
        items[place], items[other] = items[other], items[place]


def _sample(population: Iterable[Any], k: int, modern: Any = random.sample) -> list[Any]:
    return modern(population if isinstance(population, Sequence) else list(population), k)


def _randrange(*bounds: float) -> int:
    return _choice(range(*map(int, bounds)))


def install(libraries: list[Path]) -> None:
    """Make the rest of this process Python 2's. A seed then gives Python 2's shuffles too."""
    sys.meta_path.insert(sys.meta_path.index(PathFinder), Finder(libraries))
    vars(random).update(choice=_choice, shuffle=_shuffle, randrange=_randrange)
    vars(random).update(randint=lambda a, b: _randrange(a, b + 1), sample=_sample)
    np.set_printoptions(legacy="1.13")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors=TEXT["errors"])
    vars(collections).update({name: getattr(abc, name) for name in abc.__all__})
    vars(operator).update(div=runtime.divide)
    vars(sys).update(maxint=sys.maxsize, setdefaultencoding=lambda name: None)
    vars(itertools).update(izip=zip, imap=map, ifilter=filter, izip_longest=itertools.zip_longest)
    for name in ("letters", "lowercase", "uppercase"):
        setattr(string, name, getattr(string, f"ascii_{name}"))
    for name in ("split", "strip", "replace", "find", "lower", "upper"):
        setattr(string, name, getattr(str, name))
    vars(string).update(join=lambda words, sep=" ": sep.join(words), atoi=int, atof=float)
