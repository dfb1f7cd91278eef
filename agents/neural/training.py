"""One network's training, on the compiled backpropagation, and its replay to any epoch."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from bioenv.learning.insight import NetworkView
from bioenv.world import Bits, Floats, Ints

from ..pybrain.core.layout import aligned_zeros
from ..pybrain.core.run import (
    SAMPLES_AT_ONCE,
    Run,
    Samples,
    Step,
    Stop,
    divergence,
    shuffled_orders,
)
from .weights import Weights, pad

FIRST_EPOCHS = 64  # shuffled for in advance; most runs on few labels need no more


@dataclass(frozen=True, eq=False)
class Plan:
    """All that decides a training, so that it can be repeated to the last bit."""

    start: Weights
    bits: Bits  # the training cells, and then those held out
    kinds: Ints
    n_training: int
    split_is_random: bool
    rate: float
    momentum: float
    weight_decay: float
    stop: Stop
    seed: int  # of the order of the cells


class Training:
    """A plan under way."""

    def __init__(self, plan: Plan) -> None:
        self.plan, self.engine, self.flat = plan, plan.start.engine(), plan.start.flat()
        size, targets = self.engine.layout.n_weights, np.eye(len(plan.start.output))[plan.kinds]
        self.samples = Samples(pad(plan.bits), targets, plan.n_training)
        rate, momentum, decay = float(plan.rate), float(plan.momentum), float(plan.weight_decay)
        self.step = Step(aligned_zeros(size), rate, 1.0, momentum, decay, 1.0)
        self.run = Run(np.zeros((1, 2)), aligned_zeros(size), plan.stop)
        self.rng = np.random.default_rng(plan.seed)

    def advance(self, last_epoch: int) -> None:
        """Train up to that epoch, or until the plan's stop."""
        run, n_training = self.run, self.plan.n_training
        run.errors = np.concatenate(
            [run.errors[: run.epoch + 1], np.zeros((last_epoch - run.epoch, 2))]
        )
        while not run.stopped and run.epoch < last_epoch:
            ahead = min(FIRST_EPOCHS + 3 * run.epoch, 1 + SAMPLES_AT_ONCE // n_training)
            orders = shuffled_orders(self.rng, n_training, min(ahead, last_epoch - run.epoch))
            self.flat, _ = self.engine.train(self.flat, self.samples, orders, self.step, run)


@dataclass(frozen=True, eq=False)
class Trained:
    """The outcome of a plan. It holds the weights of the kept epoch only."""

    plan: Plan
    weights: Weights
    errors: Floats  # the training and validation errors of epochs 1, 2 and so on
    kept_epoch: int

    def view(self) -> NetworkView:
        plan, weights_at = self.plan, self._replay()
        first, cut = _first_errors(plan), plan.n_training
        held = np.append(first[cut:].mean(), self.errors[:, 1]) if cut < len(first) else first[:0]
        return NetworkView(
            hidden_weights=ByEpoch(lambda epoch: weights_at(epoch).hidden, len(self.errors) + 1),
            output_weights=ByEpoch(lambda epoch: weights_at(epoch).output, len(self.errors) + 1),
            training_errors=np.append(first[:cut].mean(), self.errors[:, 0]),
            validation_errors=held,
            kept_epoch=self.kept_epoch,
            validation_cells=plan.bits[cut:],
            validation_is_random=plan.split_is_random,
            activate=lambda bits, epoch: _activate(weights_at(epoch), bits),
        )

    def _replay(self) -> Callable[[int], Weights]:
        """Any epoch's weights, trained again on demand: all of them could fill the memory."""
        training: Training | None = None

        @lru_cache(maxsize=16)
        def weights_at(epoch: int) -> Weights:
            nonlocal training
            epoch = range(len(self.errors) + 1)[epoch]
            if epoch == self.kept_epoch:
                return self.weights
            if training is None or training.run.epoch > epoch:
                training = Training(self.plan)
            training.advance(epoch)
            return self.weights.filled(training.flat)

        return weights_at


@dataclass(frozen=True)
class ByEpoch(Sequence[Floats]):
    """A layer's weights at each epoch. `np.array` of it gathers them all."""

    at: Callable[[int], Floats]
    length: int

    def __len__(self) -> int:
        return self.length

    def __getitem__(self, epoch: Any) -> Any:
        chosen = range(self.length)[epoch]
        return (
            np.array(list(map(self.at, chosen))) if isinstance(chosen, range) else self.at(chosen)
        )


def train(plan: Plan, max_epochs: int) -> Trained:
    """Carry out a plan, or raise `DivergenceError`."""
    training = Training(plan)
    training.advance(max_epochs)
    run, flat = training.run, training.flat
    errors = run.errors[1 : run.epoch + 1].copy()
    if run.best_epoch:
        flat = run.best_weights[training.engine.layout.slots]
    if np.isfinite(errors[-1]).all() and not _blew_up(errors[:, 0], plan):
        return Trained(plan, plan.start.filled(flat), errors, run.best_epoch or run.epoch)
    errors, training = errors[np.isfinite(errors).all(axis=1)], Training(plan)
    training.advance(len(errors))
    error = divergence(plan.rate, plan.momentum)
    error.view = Trained(plan, plan.start.filled(training.flat), errors, len(errors)).view()
    raise error


def _blew_up(errors: Floats, plan: Plan) -> bool:
    """Whether too large steps threw the network off for good, though its numbers stayed finite.

    Its training error then ends above the untrained network's: far above, or after soaring.
    """
    ending, silent = errors[-10:].min(), 0.5 / len(plan.start.output)  # that of outputs of 0
    if ending <= silent:
        return False
    untrained = max(float(silent), float(_first_errors(plan)[: plan.n_training].mean()))
    if len(errors) < 10:  # large first weights make the first epochs rough
        return bool(ending > 100 * untrained)
    soared = errors.max() > 4 * untrained
    return bool(ending > (untrained if soared else 2 * untrained))


def _first_errors(plan: Plan) -> Floats:
    """Each cell's error before any training."""
    misses = np.eye(len(plan.start.output))[plan.kinds] - plan.start.outputs(plan.bits)
    return 0.5 * np.square(misses).mean(axis=1)


def _activate(weights: Weights, bits: Bits) -> tuple[Floats, Floats]:
    return weights.activations(bits), weights.outputs(bits)
