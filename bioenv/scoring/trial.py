"""One agent on one task, under any protocol: the step that `evaluate` and `compare` repeat."""

import time
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import numpy as np

from bioenv.body import Body
from bioenv.errors import BioenvError
from bioenv.labels import Labels
from bioenv.learning.agent import Agent
from bioenv.learning.fitting import fit_task
from bioenv.learning.fresh import learnt, seeded
from bioenv.learning.saved import SavedAgent
from bioenv.rules import Rule
from bioenv.rules.inference import infer_rule
from bioenv.scoring.asking import answer_questions
from bioenv.scoring.exam import Exam, exam_of, fixed_lives, mark_answers, mark_lives
from bioenv.scoring.feedback import body_of, live_and_learn, recovery
from bioenv.scoring.plan import ASKING, DRIFT, Plan, Trial
from bioenv.scoring.record import Record
from bioenv.tasks import Task

EXAMPLE_TASKS = 5  # the first so many, one of each family, keep the cells that went wrong

Fields = dict[str, Any]

_warnings_shown: set[tuple[Any, ...]] = set()  # each one's category, file and line


def run_trial(plan: Plan, trial: Trial) -> Record:
    task = plan.task(trial.task, trial.labels)
    with _each_warning_once(), seeded(plan.agents[trial.agent], plan.seed + trial.task):
        fields = (_with_feedback if plan.feedback else _without_feedback)(plan, trial, task)
    return Record(*trial, task.name, **fields)


@contextmanager
def _each_warning_once() -> Iterator[None]:
    """Python forgets what it has shown whenever a library changes a filter, as most fits do."""
    show = warnings.showwarning

    def show_if_new(message: Any, category: Any, *where: Any) -> None:
        if (category, *where[:2]) not in _warnings_shown:
            _warnings_shown.add((category, *where[:2]))
            show(message, category, *where)

    with warnings.catch_warnings():
        warnings.showwarning = show_if_new  # type: ignore[assignment]
        yield


def try_trial(plan: Plan, trial: Trial) -> Record:
    """The trial's record, which holds the error if the agent fails."""
    try:
        return run_trial(plan, trial)
    except BaseException as error:  # in a worker, even an exit or an interrupt is the agent's
        return Record.failed(trial, cause_of(error))


def cause_of(error: BaseException) -> str:
    cause = str(error) if isinstance(error, BioenvError) else f"{type(error).__name__}: {error}"
    return cause[:500]


def _fresh(plan: Plan, trial: Trial, task: Task, life: int = 0) -> tuple[Agent, Task]:
    """The agent, and its task. A saved agent is not scored on the rows that it was trained on."""
    agent = plan.make_agent(trial.agent, plan.seed + trial.task + life)
    return agent, replace(task, labels=agent.task.labels) if isinstance(agent, SavedAgent) else task


def _without_feedback(plan: Plan, trial: Trial, task: Task) -> Fields:
    seed, labels = [plan.seed, trial.task], task.labels
    agent, task = _fresh(plan, trial, task)
    progress: list[tuple[int, float]] = []

    def watch(steps: int) -> None:
        progress.append((steps, exam_of(task, seed).accuracy(agent)))

    if plan.protocol == ASKING and agent.abilities.learns_from == "labels":
        task, progress, seconds = answer_questions(agent, task, plan.noise, seed)
    else:
        lesson = _hold_out(task.rule, labels, trial.task, agent) if plan.leave_one_out else task
        start = time.perf_counter()
        fit_task(agent, lesson, on_progress=watch if trial.task < plan.curve_tasks else None)
        seconds = time.perf_counter() - start

    exam = exam_of(task, seed)
    if trial.labels != plan.n_labels:  # a point of the curve, which shows only the accuracy
        return {"accuracy": exam.accuracy(agent)}
    decisions, body = exam.decisions(agent), Body.of(plan.world)
    lives = fixed_lives(exam, decisions.actions, body, plan.episodes, seed)
    if plan.leave_one_out:
        row = [trial.task]
        held_out = Exam(labels.world, np.take(labels.cells, row), labels.y[row], np.ones(1))
        answers = mark_answers(agent, held_out, held_out.decisions(agent), True)
    else:
        answers = mark_answers(agent, exam, decisions, trial.task < EXAMPLE_TASKS)
    return {
        **answers,
        **mark_lives(lives, body, seed),
        "train_seconds": round(seconds, 6),
        "progress": tuple(progress),
        "learnt": learnt(agent) if plan.tasks == 1 else None,
    }


def _hold_out(rule: Rule, labels: Labels, row: int, agent: Agent) -> Task:
    """The task without one label, which must not reach the agent through the rule either."""
    rest = labels.without(row)
    lives_in_body = agent.abilities.learns_from == "body" and not agent.abilities.reference
    return Task(infer_rule(rest) if lives_in_body else rule, rest, inferred=True)


def _with_feedback(plan: Plan, trial: Trial, task: Task) -> Fields:
    """Each life has a fresh agent, whose answers are marked when the life is over."""
    seed, body = [plan.seed, trial.task], body_of(plan)
    lives, answers, seconds = [], [], 0.0
    life_seeds = np.random.default_rng(seed).integers(2**63, size=plan.episodes)
    for number, life_seed in enumerate(life_seeds.tolist()):
        agent, own_task = _fresh(plan, trial, task, number)
        start = time.perf_counter()
        life, last_task = live_and_learn(agent, own_task, plan, life_seed)
        seconds += time.perf_counter() - start
        exam = exam_of(last_task, seed, life.cells)
        lives.append(life)
        answers.append(mark_answers(agent, exam, exam.decisions(agent), False))
    _, kinds, _, rewards = map(np.array, zip(*lives, strict=True))
    regrets = np.max(body.payoffs, axis=1)[kinds] - rewards
    return {
        **_averaged(answers),
        **mark_lives(iter([(kinds, rewards)]), body, seed),
        "train_seconds": round(seconds / plan.episodes, 6),
        "regret": float(regrets.sum(axis=1).mean()),
        "regret_spread": round(float(regrets.sum(axis=1).std()), 6),
        "regrets": tuple(regrets.mean(axis=0).round(4).tolist()),
        "recovery": np.mean([*map(recovery, lives)]).item() if plan.protocol == DRIFT else np.nan,
    }


def _averaged(marks: list[Fields]) -> Fields:
    shared = set.intersection(*map(set, marks)) - {"warning", "mistakes"}
    means = {name: np.mean([mark[name] for mark in marks], axis=0).tolist() for name in shared}
    return means | {"warning": max(mark.get("warning", "") for mark in marks)}
