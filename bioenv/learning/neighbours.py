"""The modules beside a learner's file. Two students may each have a `helper.py`."""

import sys
from pathlib import Path
from types import ModuleType

_entered: list[Path] = []  # the one learner's folder that is on the path, if any
_set_aside: dict[Path, dict[str, ModuleType]] = {}


def enter_folder(folder: Path) -> None:
    """Let imports find this folder's modules, and no longer those of the last learner's."""
    if folder in _entered:
        return
    if _entered:
        _leave(_entered.pop())
    if str(folder) not in sys.path:
        sys.path.append(str(folder))
        sys.modules.update(_set_aside.pop(folder, {}))
        _entered.append(folder)


def _leave(folder: Path) -> None:
    sys.path[:] = [entry for entry in sys.path if entry != str(folder)]
    tops = {path.stem for path in folder.glob("*")}
    names = [name for name in sys.modules if name.partition(".")[0] in tops]
    _set_aside[folder] = {n: sys.modules.pop(n) for n in names if _lies_in(sys.modules[n], folder)}


def _lies_in(module: ModuleType, folder: Path) -> bool:
    """Whether it was imported from the folder itself, and not from an environment inside it."""
    place = getattr(module, "__file__", None) or next(iter(getattr(module, "__path__", ())), "")
    top = folder / module.__name__.partition(".")[0]
    return Path(place) == top.with_suffix(".py") or Path(place).is_relative_to(top)
