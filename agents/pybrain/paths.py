"""PyBrain's many import paths, served from one table."""

import difflib
import importlib
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, partial
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any, NoReturn

from .checks import SCOPE, unsupported

# For each of PyBrain's modules: our module that stands in for it, and the names that it holds.
PATHS = {
    "structure.modules.module": ("layers", "Module"),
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
    "datasets.importance": ("importance", "ImportanceDataSet"),
    "datasets.classification": ("classes", "ClassificationDataSet"),
    "supervised.trainers.trainer": ("descent", "Trainer"),
    "supervised.trainers.backprop": ("trainers", "BackpropTrainer"),
    "supervised.trainers.rprop": ("trainers", "RPropMinusTrainer"),
    "auxiliary.gradientdescent": ("descent", "GradientDescent"),
    "tools.shortcuts": ("build", "buildNetwork NetworkError"),
    "tools.validation": ("validation", "CrossValidator ModuleValidator Validator"),
    "tools.functions": ("utilities", "safeExp sigmoid"),
    "tools.customxml.networkreader": ("xmlfile", "NetworkReader"),
    "tools.customxml.networkwriter": ("xmlfile", "NetworkWriter"),
    "tools.xml.networkreader": ("xmlfile", "NetworkReader"),
    "tools.xml.networkwriter": ("xmlfile", "NetworkWriter"),
    "utilities": ("utilities", "fListToString n_to_one Named one_to_n percentError"),
    "rl.environments.environment": ("reinforcement.tasks", "Environment"),
    "rl.environments.task": ("reinforcement.tasks", "Task"),
    "rl.environments.episodic": ("reinforcement.tasks", "EpisodicTask"),
    "rl.environments.gymnasium": ("reinforcement.gymnasium_task", "GymnasiumTask"),
    "rl.environments.mazes.maze": ("reinforcement.maze", "Maze"),
    "rl.environments.mazes.tasks.mdp": ("reinforcement.maze", "MDPMazeTask"),
    "rl.agents.agent": ("reinforcement.agent", "Agent"),
    "rl.agents.learning": ("reinforcement.agent", "LearningAgent"),
    "rl.experiments.experiment": ("reinforcement.agent", "Experiment"),
    "rl.experiments.episodic": ("reinforcement.agent", "EpisodicExperiment"),
    "rl.learners.valuebased.interface": (
        "reinforcement.table",
        "ActionValueInterface ActionValueTable",
    ),
    "rl.learners.valuebased.valuebased": ("reinforcement.learners", "ValueBasedLearner"),
    "rl.learners.valuebased.q": ("reinforcement.learners", "Q"),
    "rl.learners.valuebased.sarsa": ("reinforcement.learners", "SARSA"),
    "rl.learners.valuebased.qlambda": ("reinforcement.learners", "QLambda"),
    "rl.explorers.discrete.discrete": ("reinforcement.table", "DiscreteExplorer"),
    "rl.explorers.discrete.egreedy": ("reinforcement.table", "EpsilonGreedyExplorer"),
    "rl.explorers.discrete.boltzmann": ("reinforcement.table", "BoltzmannExplorer"),
}
# What `import *` brings besides: names that PyBrain's module imports, and ones that are left out.
ALSO = {
    "structure.modules": "GateLayer GaussianLayer KohonenMap LSTMLayer MDLSTMLayer",
    "structure.connections": "LinearConnection MotherConnection SharedFullConnection",
    "datasets": "SequenceClassificationDataSet SequentialDataSet",
    "datasets.classification": "SupervisedDataSet",
    "tools.shortcuts": "BiasUnit FeedForwardNetwork FullConnection IdentityConnection "
    "LinearLayer LSTMLayer RecurrentNetwork SigmoidLayer",
    "rl.learners.valuebased": "ActionValueNetwork NFQ",
}
# Scripts often import more than they use, so what is missing from these fails only when used.
PACKAGES = ("structure", "datasets", "supervised", "tools", "utilities", "rl", "auxiliary", "tests")
LEFT_OUT = ("optimization", "unsupervised")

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
    if name.endswith(("Error", "Exception")):  # nothing raises it, but `except` must accept it
        return type(name, (Exception,), {})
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
    if meant := _misspelt(name):
        raise MisspeltError(f"PyBrain has no {name}. Did you mean {meant}?", name=root)
    return _stand_in(name)


def _misspelt(name: str) -> str | None:
    """The name that was meant. No name that PyBrain has comes this close to one of ours."""
    known = {known.lower(): known for known in [*OUR_MODULE, *" ".join(ALSO.values()).split()]}
    if name in known.values() or name.islower():  # PyBrain's modules are its classes in lower case
        return None
    close = difflib.get_close_matches(name.lower(), known, n=1, cutoff=0.9)
    return known[close[0]] if close else None


class MisspeltError(ImportError):
    """A script imports a name that PyBrain never had."""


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
