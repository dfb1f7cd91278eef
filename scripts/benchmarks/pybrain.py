"""One PyBrain script, scripts/peers/pybrain_jobs.py, on PyBrain and on `python -m agents.pybrain`.

Each job runs in a process of its own, on one thread, after a warm-up. `trainUntilConvergence` is
timed per epoch, because pybrain3 splits the data differently and so stops at another epoch. The
large network learns dense random inputs without momentum, in FANN too.
"""

from collections.abc import Iterator
from functools import partial

import numpy as np
from peers import fann, pybrain_timing

from benchmarks.timing import Result, Skipped, duration, side_by_side

LARGE = "an epoch of 784-100-10 on 10,000 samples"
JOBS = {  # in words, and the rounds
    "converge": ("an epoch of trainUntilConvergence, 19-10-3", 7),
    "xor": ("train() on XOR, in a loop", 7),
    "activate": ("one activate, 19-10-3", 7),
    "add_sample": ("one addSample", 7),
    "maze": ("a step of Q-learning in a maze", 7),
    "large": (LARGE, 1),
}


def run() -> Iterator[Result | Skipped]:
    for job, (name, rounds) in JOBS.items():
        if pybrain_timing.PYTHON is None:
            yield Skipped(name, pybrain_timing.MISSING)
            continue
        ours, theirs = pybrain_timing.ours(job, rounds), pybrain_timing.theirs(job, rounds)
        measured = f"{duration(ours)}, PyBrain {duration(theirs)}"
        yield Result(name, measured, theirs / ours)

    name = f"{LARGE}, against FANN"
    if fann.LIBRARY is None:
        yield Skipped(name, fann.MISSING)
        return
    inputs = np.random.default_rng(0).random((10_000, 784))
    targets = np.eye(10)[np.arange(10_000) % 10]
    with fann.training(inputs, targets, 100, rate=0.01, momentum=0) as train:
        (theirs,) = side_by_side(partial(train, 1), rounds=3)
    ours = pybrain_timing.ours("large", 3)
    yield Result(name, f"{duration(ours)}, FANN {duration(theirs)}", theirs / ours)
