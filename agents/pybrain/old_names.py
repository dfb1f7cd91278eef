"""Names that PyBrain's tutorials took from other libraries, and that those have dropped."""

import importlib
import sys
import time
from collections.abc import Sequence
from functools import partial
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any

import numpy as np
import scipy

NUMPY_ALIASES = {
    "float": float,
    "int": int,
    "object": object,
    "str": str,
    "float_": np.float64,
    "NaN": np.nan,
    "Inf": np.inf,
    "mat": np.asmatrix,
}
NEW_IN_NUMPY = {"abs", "bool", "max", "min", "pow", "round"}  # they would hide Python's own
MOVED_IN_SKLEARN = {
    "cross_validation": "train_test_split cross_val_score cross_val_predict",
    "grid_search": "GridSearchCV RandomizedSearchCV ParameterGrid",
}


def restore_old_names() -> None:
    """`from scipy import diag` works again, and `from numpy import *` leaves `max` alone."""
    for name, value in NUMPY_ALIASES.items():
        vars(np).setdefault(name, value)
    names = (vars(np).keys() & np.__all__) - NEW_IN_NUMPY | {"mat"}
    shared = {name: vars(np)[name] for name in names}
    shared |= {"random": np.random, "rand": np.random.rand, "randn": np.random.randn}
    for name in shared.keys() - scipy.__all__ - vars(scipy).keys():
        setattr(scipy, name, shared[name])
        scipy.__all__.append(name)
    np.__all__[:] = [name for name in np.__all__ if name not in NEW_IN_NUMPY]
    vars(time).setdefault("clock", time.perf_counter)
    for name in sys.modules.keys() & MENDS.keys():
        MENDS[name](sys.modules[name])
    if _MendingLoader not in sys.meta_path:
        sys.meta_path.insert(0, _MendingLoader)


def _mend_pyplot(module: Any) -> None:
    vars(module).setdefault("hold", lambda on=None: None)  # plots always hold now


def _mend_pylab(module: Any) -> None:
    _mend_pyplot(module)
    vars(module).pop("round", None)  # its `import *` would undo Python 2's round


def _mend_pandas(pandas: Any) -> None:
    pandas.DataFrame.as_matrix = lambda self, columns=None: np.array(
        self if columns is None else self[columns]
    )
    pandas.Series.as_matrix = lambda self: np.array(self)


def _mend_sklearn(sklearn: Any) -> None:
    """Only what has moved and still takes the same arguments."""
    for old, names in MOVED_IN_SKLEARN.items():
        module = sys.modules[f"sklearn.{old}"] = ModuleType(f"sklearn.{old}")
        vars(module)["__getattr__"] = partial(_from_model_selection, names.split())
        setattr(sklearn, old, module)
    sys.modules["sklearn.externals.joblib"] = importlib.import_module("joblib")


def _from_model_selection(names: list[str], name: str) -> Any:
    if name not in names:
        raise AttributeError(f"scikit-learn's {name} has changed: see sklearn.model_selection")
    return getattr(importlib.import_module("sklearn.model_selection"), name)


MENDS = {
    "matplotlib.pyplot": _mend_pyplot,
    "matplotlib.pylab": _mend_pylab,
    "pylab": _mend_pylab,
    "pandas": _mend_pandas,
    "sklearn": _mend_sklearn,
}


class _MendingLoader(SourceFileLoader):
    """Mends a library once a script imports it, because these load slowly."""

    @classmethod
    def find_spec(
        cls, fullname: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(fullname, path) if fullname in MENDS else None
        if spec and isinstance(spec.loader, SourceFileLoader):
            spec.loader = cls(fullname, spec.loader.path)
        return spec

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        MENDS[module.__name__](module)
