"""Gradient descent on a network: the order of the samples, the step, and when to stop."""

import math
import random
from dataclasses import dataclass

import numpy as np

from bioenv.errors import BioenvError, check_number, quote
from bioenv.world import Floats, Ints

from .checks import refuse_own, unsupported
from .core.layout import aligned_zeros
from .core.run import SAMPLES_AT_ONCE, Run, Samples, Step, Stop, divergence, shuffled_orders
from .data import SupervisedDataSet
from .importance import ImportanceDataSet
from .named import Named
from .network import Network

NO_ROWS = np.empty((1, 0), np.int64)  # the order of an epoch that only validates
NO_WEIGHTS: Floats = np.empty(0)


@dataclass
class Descent:
    """The settings of a step, under PyBrain's names. Scripts may change them between epochs."""

    alpha: float  # the learning rate
    alphadecay: float
    momentum: float


class GradientDescent(Descent):
    """PyBrain's class for the same. It is here only so that PyBrain's pickled trainers open."""

    def __init__(self) -> None:
        raise unsupported("GradientDescent")


class Trainer(Named):
    """Descends half the squared error, after each sample or after each epoch.

    Without `rng`, the samples are shuffled by Python's global generator, as in PyBrain.
    """

    # A trainer that PyBrain pickled has neither.
    rng: np.random.Generator | None = None
    _velocity = NO_WEIGHTS

    def __init__(
        self,
        module: Network,
        dataset: SupervisedDataSet | None = None,
        learningrate: float = 0.01,
        lrdecay: float = 1.0,
        momentum: float = 0.0,
        verbose: bool = False,
        batchlearning: bool = False,
        weightdecay: float = 0.0,
        *,
        rng: np.random.Generator | None = None,
    ) -> None:
        if not isinstance(module, Network):
            raise unsupported(f"training {quote(module)}, which is no network,")
        refuse_own(self, "_calcDerivs")
        check_number("learningrate", learningrate, 0)
        check_number("lrdecay", lrdecay, 0)
        check_number("momentum", momentum or 0, 0)
        check_number("weightdecay", weightdecay or 0, 0)
        self.module, self.rng, self.verbose = module, rng, verbose
        self.batchlearning, self.weightdecay = batchlearning, weightdecay or 0.0
        self.descent = Descent(learningrate, lrdecay, momentum or 0.0)
        self.epoch = self.totalepochs = 0
        self.setData(dataset)

    def setData(self, dataset: SupervisedDataSet | None) -> None:
        if dataset:
            self._checked(dataset)
        self.ds = dataset

    def train(self) -> float:
        """One epoch. Gives its error, added up while the weights change."""
        samples = self._samples(self.ds)
        if isinstance(self.ds, ImportanceDataSet):
            error = self._train_sequences(self.ds, samples)
        elif self.batchlearning:
            error, direction = self._gradient(samples, self._orders(samples.n_training, 1))
            self._batch_step(direction)
        else:
            run = Run(np.empty((2, 2)), NO_WEIGHTS)
            self._descend(samples, self._orders(samples.n_training, 1), run)
            error = float(run.errors[1, 0])
        if self.verbose:
            print(f"Total error: {error: .12g}")
        self._count(1)
        return error

    def trainEpochs(self, epochs: int = 1) -> None:
        while epochs > 0 and self._is_plain(self.ds):
            samples = self._samples(self.ds)
            count = min(epochs, 1 + SAMPLES_AT_ONCE // samples.n_training)
            run = Run(np.empty((count + 1, 2)), NO_WEIGHTS)
            self._run_epochs(samples, count, run)
            epochs -= count
        for _ in range(epochs):
            self.train()

    def _converge(
        self, training: SupervisedDataSet, validation: SupervisedDataSet, limit: float, stop: Stop
    ) -> Run:
        """Train until `stop` or for `limit` epochs, and keep the best epoch's weights."""
        samples = self._samples(training, validation)
        network, n_training = self.module, samples.n_training
        plain, layout = self._is_plain(training, validation), network._engine.layout
        first_errors = [part.evaluateModuleMSE(network) for part in (training, validation)]
        run = Run(np.array([first_errors]), aligned_zeros(layout.n_weights), stop)
        # Epochs to shuffle for in advance. Python's generator is slow, so waste less of its work.
        ahead = min(1024 if self.rng else 20, 1 + SAMPLES_AT_ONCE // n_training)
        ahead = ahead if plain else 1
        whole, self.ds = self.ds, training
        try:
            while not run.stopped and (done := run.epoch) < limit:
                count = math.ceil(min(ahead, limit - done))
                if done + count >= len(run.errors):
                    run.errors = np.concatenate([run.errors, np.empty((done + count, 2))])
                if plain:
                    self._run_epochs(samples, count, run)
                else:
                    run.errors[done + 1, 0] = self.train()
                    self._descend(self._held_out(validation), NO_ROWS, run)
        finally:
            self.ds = whole
            if run.best_epoch:
                network.params[:] = run.best_weights[layout.slots]
        return run

    def _is_plain(self, *data: SupervisedDataSet | None) -> bool:
        """Whether epochs may bypass `train`, which prints, and which a subclass may replace."""
        replaced = getattr(self.train, "__func__", None) is not Trainer.train
        weighted = any(isinstance(part, ImportanceDataSet) for part in data)
        return not (replaced or weighted or self.batchlearning or self.verbose)

    def _checked(self, data: SupervisedDataSet | None) -> SupervisedDataSet:
        if data is None:
            raise BioenvError("the trainer has no data set: pass one, or call setData")
        if not isinstance(data, SupervisedDataSet):
            raise BioenvError(f"a trainer needs a SupervisedDataSet, not {quote(data)}")
        self.module._require_sorted()
        indim, outdim = data.data["input"].shape[1], data.data["target"].shape[1]
        if indim != self.module.indim or outdim != self.module.outdim:
            raise BioenvError(
                f"the data set has {indim} inputs and {outdim} targets a sample, but the network "
                f"has {self.module.indim} inputs and {self.module.outdim} outputs"
            )
        return data

    def _samples(
        self, training: SupervisedDataSet | None, validation: SupervisedDataSet | None = None
    ) -> Samples:
        inputs, targets = self._checked(training).arrays()
        if not validation:
            return Samples(inputs, targets, len(inputs))
        held_inputs, held_targets = self._checked(validation).arrays()
        both = np.concatenate([inputs, held_inputs]), np.concatenate([targets, held_targets])
        return Samples(*both, len(inputs))

    def _held_out(self, data: SupervisedDataSet) -> Samples:
        """Samples to validate on. The kernel knows no importance, so each error is scaled here."""
        inputs, targets = data.arrays()
        if isinstance(data, ImportanceDataSet):
            outputs = self.module.activate_rows(inputs)
            targets = outputs + np.sqrt(data._shares()) * (targets - outputs)
        return Samples(inputs, targets, 0)

    def _orders(self, n_samples: int, epochs: int) -> Ints:
        """A row of shuffled indices for each epoch."""
        if self.rng is not None:
            return shuffled_orders(self.rng, n_samples, epochs)
        rows = [list(range(n_samples)) for _ in range(epochs)]
        for row in rows:
            random.shuffle(row)
        return np.array(rows, np.int64)

    def _run_epochs(self, samples: Samples, count: int, run: Run) -> None:
        """Up to `count` epochs in one call of the compiled code."""
        start, state = run.epoch, None if self.rng else random.getstate()
        self._descend(samples, self._orders(samples.n_training, count), run)
        used = run.epoch - start
        self._count(used)
        if state and used < count:  # a seeded script goes on as if the rest had not been drawn
            random.setstate(state)
            self._orders(samples.n_training, used)

    def _current_velocity(self) -> Floats:
        size = self.module._engine.layout.n_weights
        if len(self._velocity) != size:  # the network has changed its shape
            self._velocity = aligned_zeros(size)
        return self._velocity

    def _descend(self, samples: Samples, orders: Ints, run: Run) -> None:
        """Move the weights after each sample."""
        descent = self.descent
        rate, rate_decay = float(descent.alpha), float(descent.alphadecay)
        momentum, decay = float(descent.momentum), float(self.weightdecay)
        step = Step(self._current_velocity(), rate, rate_decay, momentum, decay, 1.0)
        self.module.params[:], descent.alpha = self._run(samples, orders, step, run)

    def _gradient(self, samples: Samples, order: Ints) -> tuple[float, Floats]:
        """The error, and its direction of descent summed over all samples."""
        layout = self.module._engine.layout
        total, run = aligned_zeros(layout.n_weights), Run(np.empty((2, 2)), NO_WEIGHTS)
        add_up = Step(total, rate=1.0, rate_decay=1.0, momentum=1.0, decay=0.0, move=0.0)
        self._run(samples, order, add_up, run)
        return float(run.errors[1, 0]), total[layout.slots]

    def _weighted_gradient(
        self, samples: Samples, weights: Floats, rows: Ints
    ) -> tuple[float, Floats]:
        """These rows' half squared errors, weighted and summed, and the direction of descent."""
        outputs = self.module.activate_rows(samples.inputs[rows])
        misses = samples.targets[rows] - outputs
        moved = Samples(samples.inputs[rows], outputs + weights[rows] * misses, len(rows))
        direction = self._gradient(moved, np.arange(len(rows))[None])[1]
        return 0.5 * float((weights[rows] * misses**2).sum()), direction

    def _train_sequences(self, data: ImportanceDataSet, samples: Samples) -> float:
        """An epoch with one step for each sequence."""
        sequences, weights, total = data.sequences(), data.importances(), 0.0
        sequences = [sequences[number] for number in self._orders(len(sequences), 1)[0]]
        decay = 0.0 if self.batchlearning else self.weightdecay
        for rows in [np.concatenate(sequences)] if self.batchlearning else sequences:
            error, direction = self._weighted_gradient(samples, weights, rows)
            self._batch_step(direction - decay * self.module.params)
            total += error
        return total / float(weights.sum())

    def _batch_step(self, direction: Floats) -> None:
        velocity, slots = self._current_velocity(), self.module._engine.layout.slots
        change = self.descent.momentum * velocity[slots] + self.descent.alpha * direction
        velocity[slots] = change
        self.module.params[:] += change
        self.descent.alpha *= self.descent.alphadecay

    def _run(self, samples: Samples, orders: Ints, step: Step, run: Run) -> tuple[Floats, float]:
        """The new weights and rate. After an error, the network still has its old weights."""
        start = run.epoch
        outcome = self.module._engine.train(self.module.params, samples, orders, step, run)
        if run.stopped and not np.isfinite(run.errors[run.epoch]).all():
            self._velocity = NO_WEIGHTS
            self._count(run.epoch - start)
            if not (np.isfinite(samples.inputs).all() and np.isfinite(samples.targets).all()):
                raise BioenvError("the data set holds a NaN or an infinity")
            raise divergence(self.descent.alpha, self.descent.momentum)
        return outcome

    def _count(self, epochs: int) -> None:
        self.epoch += epochs
        self.totalepochs += epochs
