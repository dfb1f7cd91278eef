"""Each agent's `fit` and `predict` on all 390 cells, beside a 100-tree random forest's.

A round runs 10 tasks, two from each family. Memory is the peak of a fresh process.
"""

import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from sklearn.ensemble import RandomForestClassifier

import bioenv
from benchmarks.timing import Result, duration, side_by_side
from bioenv.cells import BITS, CELL_WORLD, SPAWNABLE
from bioenv.learning.agent import Agent

CELLS = BITS[SPAWNABLE]
AGENTS = ("bayes", "mlp", "meta", "id3", "svm", "kernel-ridge", "ideal")
PEAK_MEMORY = """
import bioenv, pathlib, re
task = bioenv.draw_task(0)
bioenv.fit_task(bioenv.make_agent("bayes"), task).ask(task.labels.X)
print(re.search(r"VmHWM:\\s*(\\d+)", pathlib.Path("/proc/self/status").read_text())[1])
"""


def run() -> Iterator[Result]:
    rng = np.random.default_rng(0)
    for n_labels, n_tasks in ((15, 10), (150, 5), (10_000, 1)):
        tasks = [bioenv.draw_task(77, index) for index in range(n_tasks)]
        cells = [
            t.labels.cells if n_labels == 15 else CELL_WORLD.spawn(rng, n_labels) for t in tasks
        ]
        lessons = [
            (BITS[list(c)], t.rule.kinds[list(c)]) for c, t in zip(cells, tasks, strict=True)
        ]

        def job(agent: Agent, lessons: list = lessons) -> Callable[[], object]:
            return lambda: [agent.fit(*lesson).predict(CELLS) for lesson in lessons]

        agents: list[Any] = [RandomForestClassifier(100), *map(bioenv.make_agent, AGENTS)]
        forest, *ours = (s / n_tasks for s in side_by_side(*map(job, agents), rounds=5))
        jobs = [f"`{name}`, {n_labels:,} labels" for name in AGENTS]
        if n_labels == 15:
            jobs.append("`bayes`, one `ask`")
            ours += side_by_side(partial(agents[1].ask, CELLS))
        for name, seconds in zip(jobs, ours, strict=True):
            measured = f"{duration(seconds)}; forest {duration(forest)}"
            yield Result(name, measured, seconds / forest, "of the forest's time")
    if sys.platform == "linux":
        kilobytes = int(subprocess.check_output([sys.executable, "-c", PEAK_MEMORY]))
        yield Result("`bayes`, memory", "the whole process", kilobytes / 1024, "MB")
