"""Names that PyBrain's tutorials took from other libraries, and that those have dropped."""

import importlib
import math
import sys
import time
from collections.abc import Sequence
from functools import partial, partialmethod
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import spec_from_file_location
from types import ModuleType
from typing import Any

import numpy as np
import scipy

BUILT_IN_ALIASES = {"float": float, "int": int, "complex": complex, "object": object, "str": str}
BUILT_IN_ALIASES |= {"unicode": str}
DROPPED_FROM_NUMPY: dict[str, Any] = {
    "float_": np.float64,
    "string_": np.bytes_,
    "unicode_": np.str_,
    "math": math,
    "NINF": -np.inf,
    **dict.fromkeys(("NaN", "NAN"), np.nan),
    **dict.fromkeys(("Inf", "Infinity", "infty", "PINF"), np.inf),
    "alltrue": np.all,
    "asfarray": partial(np.asarray, dtype=float),
    "asscalar": lambda array: array.item(),
    "cumproduct": np.cumprod,
    "in1d": lambda items, among: np.isin(items, among).ravel(),
    "mat": np.asmatrix,
    "product": np.prod,
    "round_": np.round,
    "row_stack": np.vstack,
    "sometrue": np.any,
    "trapz": np.trapezoid,
}
NEW_IN_NUMPY = {"abs", "bool", "max", "min", "pow", "round"}  # they would hide Python's own
# Now in sklearn.model_selection, and still called in the same way.
MOVED_IN_SKLEARN = {
    "cross_validation": "train_test_split cross_val_score cross_val_predict",
    "grid_search": "GridSearchCV RandomizedSearchCV ParameterGrid",
    "learning_curve": "learning_curve validation_curve",
}


def restore_old_names() -> None:
    """`from scipy import diag` works again, and `from numpy import *` leaves `max` alone."""
    for name, value in (BUILT_IN_ALIASES | DROPPED_FROM_NUMPY).items():
        vars(np).setdefault(name, value)
    vars(np)["fromstring"] = _from_string
    names = ({*np.__all__} | DROPPED_FROM_NUMPY.keys()) - NEW_IN_NUMPY
    np.__all__[:] = sorted(names)
    shared = {name: vars(np)[name] for name in names & vars(np).keys()}
    shared |= {"random": np.random, "rand": np.random.rand, "randn": np.random.randn}
    for name in shared.keys() - scipy.__all__ - vars(scipy).keys():
        setattr(scipy, name, shared[name])
        scipy.__all__.append(name)
    vars(time).setdefault("clock", time.perf_counter)
    for name in sys.modules.keys() & MENDS.keys():
        MENDS[name](sys.modules[name])
    if _MendingLoader not in sys.meta_path:
        sys.meta_path.insert(0, _MendingLoader)


def _from_string(
    string: Any, dtype: Any = float, count: int = -1, sep: str = "", modern: Any = np.fromstring
) -> Any:
    if sep:
        return modern(string, dtype, count, sep=sep)
    return np.frombuffer(string, dtype, count).copy()


def _hold(*on: object) -> None:
    """Plots always hold now."""


def _hist(axes: Any, modern: Any, *args: Any, normed: Any = None, **options: Any) -> Any:
    return modern(axes, *args, **options | ({"density": True} if normed else {}))


def _gca(figure: Any, modern: Any, projection: str | None = None) -> Any:
    """With a projection, `gca` used to make such axes unless they were there."""
    if projection and not (figure.axes and modern(figure).name == projection):
        return figure.add_subplot(projection=projection)
    return modern(figure)


def _mend_pyplot(pyplot: Any) -> None:
    if not hasattr(pyplot, "hold"):
        pyplot.hold = pyplot.Axes.hold = _hold
        pyplot.Axes.hist = partialmethod(_hist, pyplot.Axes.hist)
        pyplot.Figure.gca = partialmethod(_gca, pyplot.Figure.gca)


def _mend_images(module: Any) -> None:
    from . import old_images

    for name in ("imread", "imresize", "imsave", "toimage"):
        vars(module).setdefault(name, getattr(old_images, name))


def _mend_pylab(module: Any) -> None:
    vars(module).update(hold=_hold, find=np.flatnonzero)
    vars(module).pop("round", None)  # its `import *` would undo Python 2's round


def _mend_pandas(pandas: Any) -> None:
    pandas.DataFrame.as_matrix = lambda self, columns=None: np.array(
        self if columns is None else self[columns]
    )
    pandas.Series.as_matrix = lambda self: np.array(self)


def _mend_sklearn(sklearn: Any) -> None:
    for old, names in MOVED_IN_SKLEARN.items():
        module = sys.modules[f"sklearn.{old}"] = ModuleType(f"sklearn.{old}")
        vars(module)["__getattr__"] = partial(_from_model_selection, names.split())
        setattr(sklearn, old, module)
    vars(sklearn.cross_validation).update(KFold=_k_fold, StratifiedKFold=_stratified_k_fold)
    sys.modules["sklearn.externals.joblib"] = importlib.import_module("joblib")


def _from_model_selection(names: list[str], name: str) -> Any:
    if name not in names:
        raise AttributeError(f"scikit-learn's {name} has changed: see sklearn.model_selection")
    return getattr(importlib.import_module("sklearn.model_selection"), name)


def _k_fold(n: int, n_folds: int = 3, shuffle: bool = False, random_state: Any = None) -> list[Any]:
    return _folds("KFold", range(n), n_folds, shuffle, random_state)


def _stratified_k_fold(
    y: Any, n_folds: int = 3, shuffle: bool = False, random_state: Any = None
) -> list[Any]:
    return _folds("StratifiedKFold", y, n_folds, shuffle, random_state)


def _folds(splitter: str, y: Any, n_folds: int, shuffle: bool, random_state: Any) -> list[Any]:
    """The old splitters took the data when they were made, and were then looped over."""
    make = getattr(importlib.import_module("sklearn.model_selection"), splitter)
    seed = random_state if shuffle else None
    return list(make(n_folds, shuffle=shuffle, random_state=seed).split(y, y))


def _now_private(fullname: str, path: Sequence[str] | None) -> ModuleSpec | None:
    """What was `sklearn.decomposition.pca` is now `sklearn.decomposition._pca`."""
    found = PathFinder.find_spec("._".join(fullname.rsplit(".", 1)), path)
    return found and spec_from_file_location(fullname, found.origin)


MENDS = {
    "matplotlib.pyplot": _mend_pyplot,
    "matplotlib.pylab": _mend_pylab,
    "pylab": _mend_pylab,
    "scipy.misc": _mend_images,
    "scipy.ndimage": _mend_images,
    "pandas": _mend_pandas,
    "sklearn": _mend_sklearn,
}


class _MendingLoader(SourceFileLoader):
    """Mends a library once a script imports it, because these load slowly."""

    @classmethod
    def find_spec(
        cls, fullname: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if fullname.startswith("sklearn.") and not PathFinder.find_spec(fullname, path):
            return _now_private(fullname, path)
        spec = PathFinder.find_spec(fullname, path) if fullname in MENDS else None
        if spec and isinstance(spec.loader, SourceFileLoader):
            spec.loader = cls(fullname, spec.loader.path)
        return spec

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        MENDS[module.__name__](module)
