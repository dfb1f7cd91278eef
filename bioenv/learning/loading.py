"""Importing the code of an agent, whether it is ours or a user's."""

import atexit
import gc
import hashlib
import importlib.util
import pkgutil
import sys
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any

from bioenv import own_agents
from bioenv.errors import BioenvError
from bioenv.language import tr
from bioenv.learning.neighbours import enter_folder


def expect_users_code() -> None:
    """Commands skip Python's last sweep, which is what saves a file that a user left open."""
    atexit.unregister(gc.freeze)


def resolve(target: str) -> Any:
    """What `module:Name` names. A user's own `agents` goes before ours."""
    expect_users_code()
    module, _, name = target.partition(":")
    top, *below = module.split(".")
    theirs = _foreign_agents() if top == "agents" else None
    if theirs is None:
        return pkgutil.resolve_name(target)
    file = _file_in(theirs, below)
    if file is None and below and PathFinder.find_spec(below[0], own_agents.__path__):
        return resolve_entry_point(target)
    if "agents" not in sys.modules:
        _run(theirs)
    elif file and _is_ours(sys.modules["agents"].__spec__):  # a program imported ours first
        return resolve_file(file, name)
    return pkgutil.resolve_name(target)


def resolve_entry_point(target: str) -> Any:
    """What an installed package offers. Ours are found even where `agents` is someone else's."""
    if target.startswith("agents.") and _foreign_agents():
        target = own_agents.__name__ + target.removeprefix("agents")
    return pkgutil.resolve_name(target)


def resolve_file(file: Path, name: str = "") -> Any:
    """The class of that name in a Python file or, with no name, the one agent that it defines."""
    expect_users_code()
    path = file.expanduser().resolve()
    if not path.is_file():
        raise BioenvError(tr("agent {name}: no such file", name=file))
    module_name = f"learner_{hashlib.sha256(bytes(path)).hexdigest()[:12]}"
    enter_folder(path.parent)
    if module_name not in sys.modules:
        loader = SourceFileLoader(module_name, str(path))  # for X.PY too
        spec = importlib.util.spec_from_loader(module_name, loader)  # type: ignore[arg-type]
        assert spec is not None
        _run(spec)
    if name:
        return pkgutil.resolve_name(f"{module_name}:{name}")
    return _only_agent(sys.modules[module_name], file)


def _only_agent(module: ModuleType, file: Path) -> type:
    classes = [
        value
        for value in vars(module).values()
        if isinstance(value, type)
        and value.__module__ == module.__name__
        and not {"predict", "act"}.isdisjoint(dir(value))
    ]
    finals = {c for c in classes if not any(c in other.__mro__[1:] for other in classes)}
    if not finals:
        raise BioenvError(f"agent {file}: it defines no class with a predict method")
    if len(finals) > 1:
        names = sorted(final.__name__ for final in finals)
        raise BioenvError(
            f"agent {file}: it defines {' and '.join(names)}. Name one, as in {file}:{names[0]}."
        )
    return finals.pop()


def _run(spec: ModuleSpec) -> None:
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    try:
        if spec.loader:
            spec.loader.exec_module(module)
    except BaseException:
        del sys.modules[spec.name]
        raise


def _is_ours(spec: ModuleSpec | None) -> bool:
    return spec is not None and Path(spec.origin or "/").resolve().parent == own_agents.FOLDER


def _foreign_agents() -> ModuleSpec | None:
    """An `agents` that is not ours: one that is loaded, in the current folder or on the path."""
    loaded = sys.modules.get("agents")
    if loaded is not None and not _is_ours(loaded.__spec__):
        return loaded.__spec__ or ModuleSpec("agents", None)
    found = (PathFinder.find_spec("agents", [folder]) for folder in [str(Path.cwd()), *sys.path])
    return next((spec for spec in found if spec and not _is_ours(spec)), None)


def _file_in(package: ModuleSpec, below: list[str]) -> Path | None:
    """The source of a module in a package, found without running any of it."""
    if not below:
        return Path(package.origin) if package.origin else None
    places = (Path(folder, *below) for folder in package.submodule_search_locations or ())
    files = (file for place in places for file in (place.with_suffix(".py"), place / "__init__.py"))
    return next((file for file in files if file.is_file()), None)
