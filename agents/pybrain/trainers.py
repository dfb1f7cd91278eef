"""The trainers as PyBrain scripts know them. Verbose output has PyBrain's form, tuples and all."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from bioenv.errors import BioenvError, check_number

from .core.run import Stop
from .data import SupervisedDataSet
from .descent import Trainer
from .importance import ImportanceDataSet
from .network import Network
from .utilities import fListToString


class BackpropTrainer(Trainer):
    """Backpropagation with momentum, weight decay and a decaying learning rate."""

    def trainOnDataset(self, dataset: SupervisedDataSet, epochs: int = 1) -> None:
        self.setData(dataset)
        self.trainEpochs(epochs)

    def trainUntilConvergence(
        self,
        dataset: SupervisedDataSet | None = None,
        maxEpochs: float | None = None,
        verbose: bool | None = None,
        continueEpochs: int = 10,
        validationProportion: float = 0.25,
        trainingData: SupervisedDataSet | None = None,
        validationData: SupervisedDataSet | None = None,
        convergence_threshold: int = 10,
    ) -> tuple[list[float], list[float]]:
        """Train until the validation error stops falling. Gives the errors before its lowest."""
        check_number("continueEpochs", continueEpochs, 1, 10**9, whole=True)
        check_number("validationProportion", validationProportion, 0, 1)
        check_number("convergence_threshold", convergence_threshold, 0, 100)
        dataset = self.ds if dataset is None else dataset
        if trainingData is None or validationData is None:
            whole = self._checked(dataset)
            trainingData, validationData = whole.splitWithProportion(1 - validationProportion)
        if len(trainingData) == 0 or len(validationData) == 0:
            raise BioenvError(
                f"the data set is too small to split with validationProportion="
                f"{validationProportion}: that leaves {len(trainingData)} samples for training "
                f"and {len(validationData)} for validation"
            )
        self.ds = dataset
        limit = math.inf if maxEpochs is None else max(maxEpochs, 0) + 1  # PyBrain runs one extra
        stop = Stop(
            patience=int(continueEpochs), precision=10.0**convergence_threshold, keeps_below=1.0
        )
        run = self._converge(trainingData, validationData, limit, stop)
        self.trainingErrors = run.errors[1 : run.epoch + 1, 0].tolist()
        self.validationErrors = run.errors[: run.epoch + 1, 1].tolist()
        if self.verbose if verbose is None else verbose:
            print(("train-errors:", fListToString(self.trainingErrors, 6)))
            print(("valid-errors:", fListToString(self.validationErrors, 6)))
        best = run.best_epoch - 1
        return self.trainingErrors[:best], self.validationErrors[: best + 1]

    def testOnData(self, dataset: SupervisedDataSet | None = None, verbose: bool = False) -> float:
        """Half the mean squared error."""
        data = self._checked(self.ds if dataset is None else dataset)
        if verbose:
            print("\nTesting on data:")
        errors = data.errors(self.module.activateOnDataset(data), verbose)
        average = float(errors.mean())
        if verbose:
            ranked = sorted(errors.tolist())
            print(("All errors:", errors.tolist()))
            print(("Average error:", average))
            print(("Max error:", ranked[-1], "Median error:", ranked[len(ranked) // 2]))
        return average

    def testOnClassData(
        self,
        dataset: SupervisedDataSet | None = None,
        verbose: bool = False,
        return_targets: bool = False,
    ) -> Any:
        """The index of the largest output for each sample, and of the largest target if asked."""
        data = self._checked(self.ds) if dataset is None else dataset
        classes = self.module.activateOnDataset(data).argmax(axis=1).tolist()
        return (classes, data["target"].argmax(axis=1).tolist()) if return_targets else classes


class RPropMinusTrainer(BackpropTrainer):
    """Resilient backpropagation: each weight moves by a step of its own, once an epoch.

    The step starts at `delta0`. It grows by `etaplus` while the weight's gradient keeps its sign,
    and shrinks by `etaminus` when that flips.
    """

    _steps = _last_direction = np.empty(0)

    def __init__(
        self,
        module: Network,
        etaminus: float = 0.5,
        etaplus: float = 1.2,
        deltamin: float = 1e-6,
        deltamax: float = 5.0,
        delta0: float = 0.1,
        **kwargs: Any,
    ) -> None:
        super().__init__(module, **kwargs)
        if isinstance(etaminus, SupervisedDataSet):
            raise BioenvError("RPropMinusTrainer takes its data set by name: write dataset=...")
        self._rule = _StepRule(etaminus, etaplus, deltamin, deltamax, delta0)
        for name, value in vars(self._rule).items():
            check_number(name, value, 0)

    @cached_property
    def _rule(self) -> _StepRule:
        """In a trainer that PyBrain pickled, the settings lie in `descent`."""
        names = ("etaminus", "etaplus", "deltamin", "deltamax", "deltanull")
        return _StepRule(*(getattr(self.descent, name) for name in names))

    def train(self) -> float:
        samples, params, rule = self._samples(self.ds), self.module.params, self._rule
        rows = np.arange(samples.n_training)
        if isinstance(self.ds, ImportanceDataSet):
            weights = self.ds.importances()
            error, direction = self._weighted_gradient(samples, weights, rows)
            error /= float(weights.sum())
        else:
            error, direction = self._gradient(samples, rows[None])
        direction -= self.weightdecay * params
        if self.verbose:
            weight = np.sqrt(np.square(params).mean())
            print(f"epoch {self.epoch:6d}  total error {error:12.5g}   avg weight  {weight:12.5g}")
        if len(self._steps) != len(params):
            self._steps = np.full(len(params), float(rule.delta0))
            self._last_direction = np.zeros(len(params))

        params += np.sign(direction) * self._steps
        agreement = direction * self._last_direction
        self._steps[agreement > 0] *= rule.etaplus
        self._steps[agreement < 0] *= rule.etaminus
        self._steps = self._steps.clip(rule.deltamin, rule.deltamax)
        self._last_direction = np.where(agreement < 0, 0.0, direction)  # one flip counts once
        self._count(1)
        return error


@dataclass(frozen=True)
class _StepRule:
    etaminus: float
    etaplus: float
    deltamin: float
    deltamax: float
    delta0: float
