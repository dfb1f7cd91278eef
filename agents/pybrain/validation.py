"""Scores of a network on a data set, and cross-validation."""

import copy
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from bioenv.errors import BioenvError, check_number, quote, suggest
from bioenv.world import Floats

from .data import SupervisedDataSet
from .descent import Trainer
from .network import Network


def _alike(output: ArrayLike, target: ArrayLike) -> tuple[Floats, Floats]:
    """Both in one shape, so that a column and a flat list do not broadcast into a square."""
    outputs, targets = np.asarray(output), np.asarray(target)
    if outputs.size != targets.size or outputs.size == 0:
        raise BioenvError(f"{outputs.size} outputs cannot be compared with {targets.size} targets")
    return outputs, targets.reshape(outputs.shape)


class Validator:
    """Compares outputs with targets."""

    @staticmethod
    def classificationPerformance(output: ArrayLike, target: ArrayLike) -> float:
        """The share of samples whose output equals their target."""
        outputs, targets = _alike(output, target)
        return float((outputs == targets).reshape(len(outputs), -1).all(axis=1).mean())

    @staticmethod
    def ESS(output: ArrayLike, target: ArrayLike) -> Any:
        """The sum of the squared errors, for each column."""
        return np.square(np.subtract(*_alike(output, target))).sum(axis=0)

    @staticmethod
    def MSE(output: ArrayLike, target: ArrayLike, importance: ArrayLike | None = None) -> float:
        """The mean squared error, weighted by `importance`."""
        squares = np.square(np.subtract(*_alike(output, target))).ravel()
        return float(
            np.average(squares, weights=None if importance is None else np.ravel(importance))
        )


class ModuleValidator:
    """Compares a network's outputs with a data set's targets."""

    @staticmethod
    def calculateModuleOutput(module: Network, dataset: SupervisedDataSet) -> Floats:
        return module.activateOnDataset(dataset)

    @classmethod
    def validate(
        cls, valfunc: Callable[[Floats, Floats], Any], module: Network, dataset: SupervisedDataSet
    ) -> Any:
        return valfunc(cls.calculateModuleOutput(module, dataset), dataset["target"])

    @classmethod
    def MSE(cls, module: Network, dataset: SupervisedDataSet) -> float:
        return cls.validate(Validator.MSE, module, dataset)

    @classmethod
    def classificationPerformance(cls, module: Network, dataset: SupervisedDataSet) -> float:
        """The hit rate. The class is the largest output, or the one nearest to a single output."""
        outputs, targets = cls.calculateModuleOutput(module, dataset), dataset["target"]
        if outputs.shape[1] == 1:
            return Validator.classificationPerformance(outputs.round(), targets)
        classes = targets if targets.shape[1] == 1 else targets.argmax(axis=1)
        return Validator.classificationPerformance(outputs.argmax(axis=1), classes)


class CrossValidator:
    """Trains a copy of the trainer without each fold in turn, and scores it on that fold."""

    OPTIONS = ("max_epochs", "verbosity", "verbose")

    def __init__(
        self,
        trainer: Trainer,
        dataset: SupervisedDataSet,
        n_folds: int = 5,
        valfunc: Callable[..., float] = ModuleValidator.classificationPerformance,
        **kwargs: Any,
    ) -> None:
        self._trainer, self._dataset, self._n_folds = trainer, dataset, n_folds
        self._score = valfunc
        self._max_epochs: int | None = None
        self.setArgs(**kwargs)

    def setArgs(self, **kwargs: Any) -> None:
        """`max_epochs` is how long each fold trains: one epoch, unless given."""
        for name in kwargs.keys() - self.OPTIONS:
            raise BioenvError(f"unknown option {quote(name)}. {suggest(name, self.OPTIONS)}")
        self._max_epochs = kwargs.get("max_epochs", self._max_epochs)

    def validate(self) -> float:
        """The mean score of the folds."""
        data, original = self._dataset, self._trainer
        check_number("n_folds", self._n_folds, 2, len(data), whole=True)
        folds = np.array_split(np.random.permutation(len(data)), self._n_folds)
        total = 0.0
        for number, fold in enumerate(folds):
            trainer = copy.deepcopy(original, {id(original.ds): original.ds})  # not its data
            trainer.setData(data.subset(np.concatenate(folds[:number] + folds[number + 1 :])))
            trainer.trainEpochs(self._max_epochs or 1)
            total += self._score(trainer.module, data.subset(fold))
        return total / len(folds)
