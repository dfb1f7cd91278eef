"""The network: an input for each bit, one layer of sigmoid units, and an output for each kind.

It learns by backpropagation, one cell at a time, until it answers every training cell well. A
quarter of the cells is held out, and never trained on. The largest output names the kind.
docs/teach/backpropagation.md works through the arithmetic.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from bioenv.errors import BioenvError, check_number, quote
from bioenv.language import tr
from bioenv.learning.agent import Learner
from bioenv.learning.insight import NetworkView
from bioenv.world import Bits, Floats, Ints

from .neural import weights
from .neural.split import MANY_LABELS, SPLITS
from .neural.training import Plan, train
from .pybrain.core.run import NEVER, Stop

TOLERANCE = 0.002  # a cell is learnt when the squares of its outputs' misses sum to less
LEAST_GAIN = 0.01  # an epoch is better than another if its error is lower by this share
LEAST_WAIT = 20_000  # cells to train on before giving up hope of a better epoch
SHARPNESS = 3.0  # makes the probabilities about as often right as they say, with 15 labels


@dataclass(kw_only=True, eq=False)
class MLP(Learner):
    """A multilayer perceptron. The defaults are the game's recipe."""

    hidden: int | None = None  # by default a unit for each bit, but 16 to 64 of them
    learning_rate: float = 0.3
    momentum: float = 0.1
    weight_decay: float = 0.0
    validation: float = 0.25  # the share of the cells that is held out
    split: str = "easiest"  # or "random", as in PyBrain
    stop: str = "learnt"  # or "validation", as in PyBrain
    max_epochs: int = 1000
    patience: int | None = 10  # None never stops early
    init_std: float | None = None  # None starts from detectors, and a number from noise
    bias: bool = True
    committee: int = 1  # networks, each with its own start and split, whose outputs are averaged

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.hidden is None:
            self.hidden = min(max(self.world.n_bits, 16), 64)
        check_number("hidden", self.hidden, 1, 1000, whole=True)
        check_number("learning_rate", self.learning_rate, 1e-9, 100)
        check_number("momentum", self.momentum, 0, 0.999)
        check_number("weight_decay", self.weight_decay, 0, 0.1)
        check_number("validation", self.validation, 0, 0.9)
        check_number("max_epochs", self.max_epochs, 1, 100_000, whole=True)
        check_number("committee", self.committee, 1, 100, whole=True)
        if self.patience is not None:
            check_number("patience", self.patience, 2, 1000, whole=True)
        if self.init_std is not None:
            check_number("init_std", self.init_std, 0, 10)
        _check_choice("split", self.split, *SPLITS)
        _check_choice("stop", self.stop, "learnt", "validation")
        _check_choice("bias", self.bias, True, False)

    def _learn(self, bits: Bits, kinds: Ints) -> None:
        plans = (self._plan(bits, kinds, member) for member in range(self.committee))
        self.trained_ = [train(plan, self.max_epochs) for plan in plans]
        self.networks_ = [trained.weights for trained in self.trained_]
        self.n_iter_ = max(len(trained.errors) for trained in self.trained_)

    def _plan(self, bits: Bits, kinds: Ints, member: int) -> Plan:
        """Choose the held-out cells, the first weights, and when to stop."""
        # The split and the order are drawn first, so that no option of the network moves them.
        rng = np.random.default_rng([self.seed, member])
        held_out = SPLITS[self.split](bits, kinds, self.validation, rng)
        order_seed = int(rng.integers(2**31))
        rows, n_training = held_out.argsort(kind="stable"), len(kinds) - int(held_out.sum())
        return Plan(
            start=self._first_weights(rng),
            bits=bits[rows],
            kinds=kinds[rows],
            n_training=n_training,
            split_is_random=self.split == "random" or len(kinds) >= MANY_LABELS,
            rate=self.learning_rate,
            momentum=self.momentum,
            weight_decay=self.weight_decay,
            stop=self._when_to_stop(len(kinds), n_training),
            seed=order_seed,
        )

    def _first_weights(self, rng: np.random.Generator) -> weights.Weights:
        blank = self._blank()
        if self.init_std is None:
            return weights.detectors(blank, len(self.world.attributes), rng)
        return weights.noise(blank, self.init_std, rng)

    def _blank(self) -> weights.Weights:
        assert self.hidden is not None
        return weights.zeros(self.world.n_bits, self.hidden, self.world.n_kinds, self.bias)

    def _when_to_stop(self, n_labels: int, n_training: int) -> Stop:
        if self.stop == "validation":  # once the held-out error rises; keep its lowest epoch
            return Stop(patience=self.patience or 0, keeps_below=float(n_training < n_labels))
        if self.patience is None:
            return NEVER
        if n_labels < MANY_LABELS:  # a few held-out cells are too poor a guide to overrule training
            return Stop(tolerance=TOLERANCE)
        # Many labels may contradict each other. Then settle for the best held-out error.
        wait = max(self.patience, LEAST_WAIT // n_training)
        return Stop(tolerance=TOLERANCE, wait=wait, keeps_below=1 - LEAST_GAIN)

    def outputs(self, X: ArrayLike) -> Floats:
        """The raw outputs: a row for each cell, and a column for each kind."""
        self._require_fit()
        return self._outputs(self.world.as_bits(X))

    def _outputs(self, bits: Bits) -> Floats:
        first, *others = self.networks_
        total = sum((network.outputs(bits) for network in others), start=first.outputs(bits))
        return total / len(self.networks_)

    def predict(self, X: ArrayLike) -> Ints:
        return self.outputs(X).argmax(axis=1)

    def _probabilities(self, bits: Bits) -> Floats:
        outputs = self._outputs(bits)
        sharpness = SHARPNESS + np.log((self.world.n_kinds - 1) / 2)  # as sure among more kinds
        odds = np.exp(sharpness * (outputs - outputs.max(axis=1, keepdims=True)))
        return odds / odds.sum(axis=1, keepdims=True)

    def _curiosity(self, bits: Bits) -> Floats:
        """A close call, with values that few labels show: those have taught the network least."""
        assert self.labelled_ is not None
        how_often = self.labelled_.sum(axis=0) / max(len(self.labelled_), 1)
        return super()._curiosity(bits) - 0.5 * np.einsum("nb,b->n", bits, how_often)

    def explain(self) -> NetworkView:
        """The whole training, epoch by epoch. Of a committee, that of its first network."""
        self._require_fit()
        if not self.trained_:
            raise BioenvError(tr("A restored network has no training to show."))
        return self.trained_[0].view()

    def state(self) -> dict[str, Floats]:
        """The weights, for a saved agent: a row for each network of the committee."""
        self._require_fit()
        return {"weights": np.array([network.flat() for network in self.networks_])}

    def restore(self, state: dict[str, Floats]) -> None:
        """Take the weights that `state` gave, in place of learning."""
        blank, rows = self._blank(), np.asarray(state["weights"], float)
        if rows.shape != (self.committee, len(blank.flat())) or not np.isfinite(rows).all():
            raise BioenvError(tr("The saved weights do not fit this network."))
        self.trained_, self.networks_, self.n_iter_ = [], list(map(blank.filled, rows)), 0
        if self.labelled_ is None:
            self.labelled_ = np.empty((0, self.world.n_bits), np.int8)


def _check_choice(name: str, value: object, *choices: object) -> None:
    if value not in choices:
        raise BioenvError(f"{name} must be {' or '.join(map(repr, choices))}, not {quote(value)}")
