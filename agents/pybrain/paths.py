"""PyBrain's many import paths, served from one table."""

import importlib
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, partial
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any, NoReturn

from .checks import SCOPE, unsupported

# PyBrain's module: our module, and the names that it has there. A package has all names below it.
PATHS = {
    "structure.modules.neuronlayer": ("layers", "NeuronLayer"),
    "structure.modules.linearlayer": ("layers", "LinearLayer"),
    "structure.modules.sigmoidlayer": ("layers", "SigmoidLayer"),
    "structure.modules.tanhlayer": ("layers", "TanhLayer"),
    "structure.modules.softmax": ("layers", "SoftmaxLayer"),
    "structure.modules.relulayer": ("layers", "ReluLayer"),
    "structure.modules.biasunit": ("layers", "BiasUnit"),
    "structure.connections.connection": ("connections", "Connection"),
    "structure.connections.full": ("connections", "FullConnection"),
    "structure.connections.identity": ("connections", "IdentityConnection"),
    "structure.parametercontainer": ("connections", "ParameterContainer"),
    "structure.networks.network": ("network", "Network"),
    "structure.networks.feedforward": ("network", "FeedForwardNetwork"),
    "structure.networks.recurrent": ("network", "RecurrentNetwork"),
    "datasets.dataset": ("data", "DataSet"),
    "datasets.supervised": ("data", "SupervisedDataSet"),
    "datasets.unsupervised": ("data", "UnsupervisedDataSet"),
    "datasets.classification": ("classes", "ClassificationDataSet"),
    "supervised.trainers.trainer": ("descent", "Trainer"),
    "supervised.trainers.backprop": ("trainers", "BackpropTrainer"),
    "supervised.trainers.rprop": ("trainers", "RPropMinusTrainer"),
    "tools.shortcuts": ("build", "buildNetwork"),
    "tools.validation": ("validation", "CrossValidator ModuleValidator Validator"),
    "tools.functions": ("utilities", "safeExp sigmoid"),
    "tools.customxml.networkreader": ("xmlfile", "NetworkReader"),
    "tools.customxml.networkwriter": ("xmlfile", "NetworkWriter"),
    "tools.xml.networkreader": ("xmlfile", "NetworkReader"),
    "tools.xml.networkwriter": ("xmlfile", "NetworkWriter"),
    "utilities": ("utilities", "fListToString n_to_one one_to_n percentError"),
}
# What `import *` brings besides: names that PyBrain's module imports, and ones that are left out.
ALSO = {
    "structure.modules": "GateLayer GaussianLayer KohonenMap LSTMLayer MDLSTMLayer Module",
    "structure.connections": "LinearConnection MotherConnection SharedFullConnection",
    "datasets": "ImportanceDataSet SequenceClassificationDataSet SequentialDataSet",
    "datasets.classification": "SupervisedDataSet",
    "tools.shortcuts": "BiasUnit FeedForwardNetwork FullConnection IdentityConnection "
    "LinearLayer LSTMLayer RecurrentNetwork SigmoidLayer",
}
# Scripts often import more than they use, so what is missing from these fails only when used.
PACKAGES = ("structure", "datasets", "supervised", "tools", "utilities", "auxiliary", "tests")
LEFT_OUT = ("rl", "optimization", "unsupervised")

OUR_MODULE = {name: ours for ours, names in PATHS.values() for name in names.split()}


def home_of(name: str) -> str:
    """The module in which PyBrain defines a class."""
    return next(path for path, (_, names) in PATHS.items() if name in names.split())


def _is_within(path: str, package: str) -> bool:
    return f"{path}.".startswith(f"{package}.")


def star_names(package: str) -> list[str]:
    """What `import *` takes from a path. The top level has the names of `structure`."""
    lists = [(path, names) for path, (_, names) in PATHS.items()] + list(ALSO.items())
    found = " ".join(names for path, names in lists if _is_within(path, package or "structure"))
    return sorted(set(found.split()))


class _Missing(type):
    """The type of a stand-in, which can be imported and subclassed, but not used."""

    _piece: str  # a subclass inherits it, so that the error names what is missing

    def __call__(cls, *args: Any, **kwargs: Any) -> NoReturn:
        raise unsupported(cls._piece)

    def __getattr__(cls, name: str) -> NoReturn:
        raise AttributeError(name) if name.startswith("_") else unsupported(cls._piece)


@cache
def _stand_in(name: str) -> type:
    # pickle calls __new__, and not the class
    return _Missing(name, (), {"_piece": name, "__new__": lambda cls, *args: cls()})


def attribute(root: str, path: str, name: str) -> Any:
    """`name` in the module `root.path`: one of our classes, a module below, or a stand-in."""
    below = f"{path}.{name}".lstrip(".")
    if name in OUR_MODULE:
        return getattr(importlib.import_module(f"{__package__}.{OUR_MODULE[name]}"), name)
    if below in PACKAGES + LEFT_OUT or any(_is_within(known, below) for known in PATHS):
        return importlib.import_module(f"{root}.{below}")
    # Our own package must say no, or Python would not go on to look for its real modules.
    if name.startswith("_") or (not path and not name[0].isupper()):
        raise AttributeError(f"module {f'{root}.{path}'.rstrip('.')!r} has no attribute {name!r}")
    return _stand_in(name)


class LeftOutError(ModuleNotFoundError):
    """A script imports one of PyBrain's packages of which nothing is here."""


@dataclass(frozen=True)
class Finder:
    """Makes the modules below one root, on import."""

    root: str

    def find_spec(
        self, fullname: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if not _is_within(fullname, self.root):
            return None
        package = fullname[len(self.root) + 1 :].partition(".")[0]
        if package in LEFT_OUT:
            raise LeftOutError(f"{fullname} is not supported. {SCOPE}", name=fullname)
        known = package == "" or package in PACKAGES
        return ModuleSpec(fullname, self, is_package=True) if known else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        path = module.__name__[len(self.root) + 1 :]
        vars(module).update(
            __getattr__=partial(attribute, self.root, path), __all__=star_names(path)
        )


def serve(root: str, *, first: bool) -> None:
    """Answer imports below `root`, before or after the modules that exist as files."""
    if (finder := Finder(root)) not in sys.meta_path:
        sys.meta_path.insert(0 if first else len(sys.meta_path), finder)
