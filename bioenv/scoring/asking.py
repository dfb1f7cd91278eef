"""The asking protocol: the agent picks the cells that are labelled for it."""

import operator
import time
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from bioenv.errors import BioenvError, quote
from bioenv.labels import Labels
from bioenv.scoring.exam import exam_of
from bioenv.tasks import Task, mislabel

MAX_OFFERED = 1000  # in a larger world, the agent picks from this many spawns


class Asked(NamedTuple):
    task: Task  # with the labels that the agent ended up with
    progress: list[tuple[int, float]]  # the accuracy after each of them
    seconds: float


def answer_questions(agent: Any, task: Task, noise: float, seed: list[int]) -> Asked:
    """Label as many cells as the task has labels, and fit the agent afresh after each.

    An agent with no `ask` gets cells as they spawn.
    """
    world, budget, rng = task.world, len(task.labels), np.random.default_rng([*seed, 2])
    offered = world.spawn_distinct(rng, min(len(world.spawnable), max(MAX_OFFERED, budget)))
    answers = mislabel(task.rule.kinds[offered], world.n_kinds, noise, rng)
    labels, progress, seconds = Labels(world=world), [], 0.0
    while len(labels) < budget:
        start = time.perf_counter()
        row = _row(agent.ask(world.bits_of(offered)), len(offered)) if agent.abilities.asks else 0
        labels = Labels(
            (*labels.cells, int(offered[row])), (*labels.kinds, int(answers[row])), world
        )
        agent.fit(labels.X, labels.y)
        seconds += time.perf_counter() - start
        offered, answers = np.delete(offered, row), np.delete(answers, row)
        task = replace(task, labels=labels)
        progress.append((len(labels), exam_of(task, seed).accuracy(agent)))
    return Asked(task, progress, seconds)


def _row(choice: object, count: int) -> int:
    if not (isinstance(choice, int | np.integer) and 0 <= choice < count):
        raise BioenvError(f"ask must return the index of one of its rows, not {quote(choice)}")
    return operator.index(choice)
