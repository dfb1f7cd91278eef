"""PyBrain's feed-forward networks, on one compiled backpropagation, and its tables of values.

`from agents.pybrain.tools.shortcuts import buildNetwork` works as it stands. After `install()`,
so does `from pybrain.tools.shortcuts import buildNetwork`.
"""

import sys
from typing import Any

from . import paths

__all__ = paths.star_names("")

paths.serve(__name__, first=False)


def __getattr__(name: str) -> Any:
    return paths.attribute(__name__, "", name)


def install() -> None:
    """Let this process import `pybrain` and `pybrain3`, and the NumPy names of their time."""
    from .old_names import restore_old_names

    for root in ("pybrain", "pybrain3"):
        if paths.Finder(root) not in sys.meta_path:
            # A failed import of PyBrain itself leaves some of its modules behind.
            for name in [name for name in sys.modules if name.partition(".")[0] == root]:
                del sys.modules[name]
        paths.serve(root, first=True)
    restore_old_names()
