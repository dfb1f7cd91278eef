"""Side-by-side timing, and the results that a section yields."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from statistics import median
from typing import Any

import numpy as np


@dataclass(frozen=True)
class Result:
    name: str
    measured: str  # ours and the peer's, with units
    figure: float  # a ratio to the peer, or an amount of `unit`
    unit: str = "x"


@dataclass(frozen=True)
class Skipped:
    name: str
    reason: str  # which peer is missing, and how to install it


def side_by_side(*jobs: Callable[[], object], rounds: int = 9) -> list[float]:
    """Median seconds per job. Jobs take turns after one warm-up, so all meet the same load."""
    seconds: list[list[float]] = [[] for _ in jobs]
    for _ in range(rounds + 1):
        for job, record in zip(jobs, seconds, strict=True):
            start = time.perf_counter()
            job()
            record.append(time.perf_counter() - start)
    return [median(record[1:]) for record in seconds]


def stepping(env: Any, steps: int) -> Callable[[], None]:
    """A job that takes random actions in an environment, and resets it when an episode ends."""
    env.reset(seed=0)
    actions = list(np.random.default_rng(0).integers(env.action_space.n, size=steps))

    def job() -> None:
        for action in actions:
            _, _, terminated, truncated, _ = env.step(action)
            if terminated or truncated:
                env.reset()

    return job


def duration(seconds: float) -> str:
    for unit, size in (("s", 1), ("ms", 1e-3), ("µs", 1e-6)):
        if seconds >= size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds * 1e9:.3g} ns"
