"""What a trainer hands to the compiled code."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from bioenv.language import tr
from bioenv.learning.insight import DivergenceError
from bioenv.world import Bits, Floats, Ints

SAMPLES_AT_ONCE = 2**16  # in one call of the compiled code, which Ctrl-C has to wait for


class Samples(NamedTuple):
    inputs: Floats | Bits  # rows of bits are padded to whole blocks
    targets: Floats
    n_training: int  # the rows after these are held out for validation


class Step(NamedTuple):
    """For each sample, velocity = momentum * velocity + rate * (descent - decay * weights)."""

    velocity: Floats  # padded like the weights
    rate: float
    rate_decay: float
    momentum: float
    decay: float
    move: float  # 1 adds the velocity to the weights; 0, with a momentum, only gathers it


class Stop(NamedTuple):
    """When a run ends, and which epoch is the best. A 0 turns a test off.

    The watched error is that of the held-out rows, or the training error if there are none.
    """

    tolerance: float = 0.0  # end once every sample's squared error is below this, with no best
    wait: int = 0  # end this many epochs after the best one
    patience: int = 0  # end once the watched error has risen or frozen over this many epochs
    precision: float = 1e10  # it has frozen if it changes by less than 1 / precision
    keeps_below: float = 0.0  # a new best has a watched error below this times the old best's


NEVER = Stop()


@dataclass(eq=False)
class Run:
    """A training run so far."""

    errors: Floats  # row e holds the training and validation errors of epoch e, counted from 1
    best_weights: Floats  # padded
    stop: Stop = NEVER
    epoch: int = 0
    best_epoch: int = 0  # 0 where the last one counts
    stopped: bool = False


def shuffled_orders(rng: np.random.Generator, n_samples: int, epochs: int) -> Ints:
    """A row of shuffled indices for each epoch."""
    orders = np.empty((epochs, n_samples), np.int64)
    orders[:] = np.arange(n_samples)
    return rng.permuted(orders, axis=1, out=orders)


def divergence(rate: float, momentum: float) -> DivergenceError:
    message = tr(
        "training diverged with the learning rate {rate} and the momentum {momentum}. "
        "Choose a lower learning rate.",
        rate=f"{rate:g}",
        momentum=f"{momentum:g}",
    )
    return DivergenceError(message)
