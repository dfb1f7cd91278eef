"""The online and drift protocols: the agent learns from what each action reveals."""

import itertools
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import numpy as np

from bioenv.body import Body
from bioenv.envs.body import BodyEnv
from bioenv.envs.drift import LENGTH, PERIOD, BodyDriftEnv
from bioenv.envs.lives import IMMORTAL, Life, live
from bioenv.errors import BioenvError
from bioenv.learning.fitting import fit_task
from bioenv.learning.online import WINDOW, Relearner
from bioenv.scoring.plan import DRIFT, Plan
from bioenv.tasks import Task

RECOVERED = 10  # right actions in a row
FEW_LABELS = 10  # with fewer, an agent may fail, as 5 nearest neighbours do with 4


def body_of(plan: Plan) -> Body:
    """On a table no row is met twice, and half of the rows are left to measure accuracy."""
    length = LENGTH if plan.protocol == DRIFT else Body.length
    if plan.world.truth is not None:
        length = max(1, min(length, (len(plan.world.spawnable) - plan.n_labels) // 2))
    return Body.of(plan.world, length=length)


def live_and_learn(agent: Any, task: Task, plan: Plan, seed: int) -> tuple[Life, Task]:
    """One life of a fresh agent. The task returned holds the rule as it was at the end."""
    world, abilities, rng = task.world, agent.abilities, np.random.default_rng([seed, 3])
    env = _environment(task, plan, rng)
    if len(task.labels) or abilities.learns_from == "body":
        fit_task(agent, task)
    relearns = abilities.learns_from == "labels" and not abilities.observes
    window = WINDOW if plan.protocol == DRIFT else sys.maxsize
    pupil = _Refitted(Relearner(agent, task.labels, window, world), rng) if relearns else None
    is_told_the_rule = abilities.reference and abilities.learns_from == "body"
    if abilities.restarts:
        agent.start_life()

    def act(bits: Any) -> int:
        if is_told_the_rule and env.age % PERIOD == 0:
            fit_task(agent, replace(task, rule=env.rule))
        if pupil:
            return pupil.act(env.cell)
        return int(
            world.as_kinds((agent.act if abilities.acts else agent.predict)(bits[None]), 1)[0]
        )

    def observe(cell: int, action: int, reward: float, kind: int) -> None:
        told = kind if plan.feedback == "kind" else None
        if pupil:
            pupil.observe(cell, action, reward, told)
        elif abilities.observes:
            agent.observe(world.bits_of([cell])[0], action, reward, told)

    life = live(env, act, seed, observe)
    return life, replace(task, rule=env.rule)


def _environment(task: Task, plan: Plan, rng: np.random.Generator) -> BodyEnv:
    length = body_of(plan).length
    make = BodyDriftEnv if plan.protocol == DRIFT else BodyEnv
    env: Any = make(task.rule, energy=IMMORTAL, length=length)
    if task.world.truth is not None:
        rows = rng.choice(task.world.size, length, replace=False, p=task.weights)
        env.next_cell = itertools.cycle(rows.tolist()).__next__
    return env


class _Refitted:
    """Lets an agent that only has `fit` learn during a life."""

    def __init__(self, relearner: Relearner, rng: np.random.Generator) -> None:
        self._relearner, self._rng = relearner, rng
        self._payoffs = np.array(relearner.agent.world.payoffs)

    def act(self, cell: int) -> int:
        if self._relearner.kind_of:
            with self._forgiving_a_beginner():
                return self._relearner.act(cell)
        return int(self._payoffs.sum(axis=0).argmax())  # the safest

    def observe(self, cell: int, action: int, reward: float, kind: int | None) -> None:
        known = self._relearner.kind_of.get(cell)
        if kind is None:  # a guess among the kinds that pay this reward, which makes it explore
            possible = np.flatnonzero(self._payoffs[:, action] == reward).tolist()
            kind = known if known in possible else possible[self._rng.integers(len(possible))]
        self._relearner.remember(cell, kind)
        if kind != known:
            with self._forgiving_a_beginner():
                self._relearner.relearn()

    @contextmanager
    def _forgiving_a_beginner(self) -> Iterator[None]:
        try:
            yield
        except BioenvError as error:
            if (count := len(self._relearner.kind_of)) >= FEW_LABELS:
                raise BioenvError(
                    f"{error}. It had {count} labels so far. "
                    "If it needs more to start with, give them with --n-labels."
                ) from error


def recovery(life: Life) -> float:
    """Cells met after a mutation until a run of right actions begins, on average over mutations."""
    times = []
    for start in range(PERIOD, len(life.cells) - RECOVERED + 1, PERIOD):
        right = (life.actions == life.kinds)[start : start + PERIOD]
        runs = np.flatnonzero(np.convolve(right, np.ones(RECOVERED), "valid") == RECOVERED)
        times.append(runs[0] if len(runs) else len(right))
    return float(np.mean(times)) if times else np.nan
