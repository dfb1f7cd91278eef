"""Steps per second and memory of the environments. docs/contribute/performance.md has the method.

EnvPool uses as many threads as it likes, and bioenv one. Memory is the peak that tracemalloc sees,
from making the vector through 30 steps, with the actions and the last step's results still held.
"""

import os
import subprocess
import tracemalloc
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np

import bioenv
from benchmarks.timing import Result, Skipped, duration, side_by_side, stepping

BODY, DRIFT, FEW_SHOT = (f"bioenv:bioenv/Body{name}-v0" for name in ("", "Drift", "FewShot"))
SINGLE_STEPS = 20_000
VECTOR_STEPS = {16: 2000, 4096: 200, 65_536: 30}  # by the number of copies
ENVPOOL_SCRIPT = Path(__file__).parents[1] / "peers" / "envpool_frozen_lake.py"

Job = Callable[[], object]


def single_job(env_id: str) -> Job:
    return stepping(gymnasium.make(env_id), SINGLE_STEPS)


def vector_job(env_id: str, copies: int, **options: Any) -> Job:
    envs: Any = gymnasium.make_vec(env_id, copies, **options)
    envs.reset(seed=0)
    shape = VECTOR_STEPS[copies], copies
    rows = list(np.random.default_rng(0).integers(envs.single_action_space.n, size=shape))

    def job() -> None:
        for actions in rows:
            envs.step(actions)

    return job


def copy_job(copies: int) -> Job:
    envs = gymnasium.make_vec(BODY, copies)
    envs.reset()
    *arrays, info = envs.step(envs.action_space.sample())
    size = sum(array.nbytes for array in [*arrays, *info.values()])
    # Within one buffer, so that the time does not depend on where the allocator puts a new one.
    memory, apart = np.ones(2 * size + 8192, np.uint8), size + -size % 4096 + 2048
    output, target = memory[:size].data, memory[apart : apart + size].data

    def job() -> None:
        for _ in range(VECTOR_STEPS[copies]):
            target[:] = output

    return job


def against(name: str, ours: float, peer: str, theirs: float) -> Result:
    """A row for two rates, in steps per second."""
    measured = f"{ours / 1e6:,.2f} M steps/s; {peer} {theirs / 1e6:,.2f} M"
    return Result(name, measured, ours / theirs)


def singles() -> Iterator[Result]:
    ids = BODY, DRIFT, FEW_SHOT
    jobs = map(single_job, ("FrozenLake-v1", *ids))
    lake, *rates = (SINGLE_STEPS / seconds for seconds in side_by_side(*jobs))
    for env_id, rate in zip(ids, rates, strict=True):
        name = f"one {env_id.partition('/')[2]}"
        yield against(name, rate, "FrozenLake-v1", lake)


def vectors(copies: int) -> Iterator[Result | Skipped]:
    others = {
        "Body-v0, same-step autoreset": vector_job(BODY, copies, autoreset_mode="SameStep"),
        "Body-v0, same-step with dense_final_obs": vector_job(
            BODY, copies, autoreset_mode="SameStep", dense_final_obs=True
        ),
        "BodyDrift-v0": vector_job(DRIFT, copies),
        "BodyFewShot-v0": vector_job(FEW_SHOT, copies),
    }
    jobs = vector_job(BODY, copies), vector_job("CartPole-v1", copies), copy_job(copies)
    steps = VECTOR_STEPS[copies] * copies
    body, cart_pole, limit, *rates = (steps / s for s in side_by_side(*jobs, *others.values()))

    name = f"{copies:,} copies of Body-v0"
    yield against(name, body, "NumPy CartPole-v1", cart_pole)
    if python := os.environ.get("ENVPOOL_PYTHON"):
        command = [python, str(ENVPOOL_SCRIPT), str(copies), str(VECTOR_STEPS[copies] // 10)]
        lake = float(subprocess.check_output(command).split()[-1])
        yield against(f"{name}, EnvPool", body, "EnvPool's FrozenLake-v1", lake)
    else:
        yield Skipped(f"{name}, EnvPool", "set ENVPOOL_PYTHON to a Python that has envpool")
    yield against(f"{name}, the limit", body, "a copy of the output", limit)
    for other, rate in zip(others, rates, strict=True):
        yield against(f"{copies:,} copies of {other}", rate, "NumPy CartPole-v1", cart_pole)


def memory(copies: int = 1_000_000) -> Result:
    tracemalloc.start()
    envs = gymnasium.make_vec(BODY, copies)
    held: object = envs.reset(seed=0)
    actions = np.zeros(copies, int)
    for _ in range(30):
        held = envs.step(actions)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    del held
    name = f"memory of {copies:,} copies of Body-v0"
    return Result(name, f"{peak / 1e6:.0f} MB", peak / copies, "bytes a copy")


def sampling(tasks: int) -> Result:
    [seconds] = side_by_side(lambda: bioenv.sample_tasks(tasks))
    return Result(f"sample_tasks({tasks:,})", duration(seconds), tasks / seconds, "tasks/s")


def run() -> Iterator[Result | Skipped]:
    yield from singles()
    for copies in VECTOR_STEPS:
        yield from vectors(copies)
    yield from map(sampling, (64, 100_000))
    yield memory()
