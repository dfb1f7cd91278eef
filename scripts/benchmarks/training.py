"""1000 epochs of the recipe through `agent.fit`, with early stopping off.

The fit includes everything: checking the labels, building the network, shuffling the 11 training
cells and validating on the other 4 after each epoch. FANN trains the same 19-19-3 shape on 11 of
the same cells in one C call, in 32-bit floats, and neither shuffles nor validates. PyBrain's time
is ten times that of 100 epochs with validation, on 10 hidden units, and so is ours beside it.
"""

from collections.abc import Iterator
from functools import partial

import numpy as np
from peers import fann, pybrain_timing

import bioenv
from benchmarks.timing import Result, Skipped, duration, side_by_side
from bioenv.cells import BITS, CELL_WORLD
from bioenv.tasks import draw_task


def against_fann(
    name: str, X: np.ndarray, y: np.ndarray, epochs: int, rounds: int
) -> Result | Skipped:
    if fann.LIBRARY is None:
        return Skipped(name, fann.MISSING)
    agent = bioenv.make_agent("mlp", seed=0, patience=None, max_epochs=epochs)
    learnt = int(0.75 * len(X))
    with fann.training(X[:learnt], np.eye(3)[y[:learnt]], 19, rate=0.3, momentum=0.1) as train:
        ours, theirs = side_by_side(partial(agent.fit, X, y), partial(train, epochs), rounds=rounds)
        if not train(epochs) < 0.05:
            raise RuntimeError("FANN did not learn, so its time means nothing")
    return Result(name, f"{duration(ours)}, FANN {duration(theirs)}", theirs / ours)


def run() -> Iterator[Result | Skipped]:
    task = draw_task(0)
    X, y = task.labels.X, task.labels.y
    yield against_fann("1000 epochs on 15 cells, against FANN", X, y, 1000, rounds=101)
    many = CELL_WORLD.spawn(np.random.default_rng(0), 10_000)
    name = "30 epochs on 10,000 cells, against FANN"
    yield against_fann(name, BITS[many], task.rule.kinds[many], 30, rounds=9)

    name = "1000 epochs on 15 cells, against PyBrain"
    if pybrain_timing.PYTHON is None:
        yield Skipped(name, pybrain_timing.MISSING)
        return
    agent = bioenv.make_agent("mlp", seed=0, hidden=10, patience=None)
    (ours,) = side_by_side(partial(agent.fit, X, y), rounds=51)
    theirs = 1000 * pybrain_timing.theirs("recipe", rounds=5)
    yield Result(name, f"{duration(ours)}, PyBrain {duration(theirs)}", theirs / ours)
