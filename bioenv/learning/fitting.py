"""Fitting an agent to a task, and what it then does: one path for the game and every command."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from bioenv.body import Body
from bioenv.cells import CELL_WORLD
from bioenv.learning.abilities import Abilities
from bioenv.learning.agent import Agent, Learner
from bioenv.rules import ClassColumn, Rule
from bioenv.tasks import Task
from bioenv.world import Floats, Ints, World


@dataclass(frozen=True, eq=False)
class Decisions:
    """For each item: the predicted kind and the chosen action."""

    kinds: Ints
    actions: Ints
    probabilities: Floats | None = None  # where they came at no extra cost


def abilities_of(agent: Any) -> Abilities:
    """Users also pass objects that did not come from `make_agent`."""
    return getattr(agent, "abilities", None) or Abilities.of(agent)


def fit_task(
    agent: Any,
    task: Task,
    body: Body | None = None,
    on_progress: Callable[[int], None] | None = None,
) -> Agent:
    """Give the agent what it learns from: the labels, or the body itself if it asks for that."""
    abilities = abilities_of(agent)
    if abilities.learns_from == "labels":
        agent.fit(task.labels.X, task.labels.y)
    elif abilities.learns_from == "body":
        rule = task.rule if abilities.reference else _rule_to_live_in(task)
        options = {"on_progress": on_progress} if on_progress and abilities.reports_progress else {}
        agent.fit_body(rule, body or Body.of(task.world), **options)
    return agent


def _rule_to_live_in(task: Task) -> Rule:
    """On a table, the body holds only the labelled rows, since the others are the test."""
    if task.world.truth is None:
        return task.rule
    return ClassColumn(world=task.world.with_rows(task.labels.values, task.labels.y))


def decide(
    agent: Any,
    world: World = CELL_WORLD,
    ids: ArrayLike | None = None,
    keep_probabilities: bool = False,
) -> Decisions:
    """What the agent does with the items that `ids` name, or with all of them."""
    # A learner that predicts its likeliest kind gives kinds and probabilities in one pass.
    keeps = keep_probabilities and type(agent).predict is Learner.predict
    acts, kinds, actions, kept = abilities_of(agent).acts, [], [], []
    for bits in map(world.bits_of, world.chunks(ids)):
        if keeps:
            kept.append(agent.predict_proba(bits))
        kinds.append(kept[-1].argmax(axis=1) if keeps else np.asarray(agent.predict(bits)))
        actions.append(world.as_kinds(agent.act(bits), len(bits)) if acts else kinds[-1])
    probabilities = np.concatenate(kept) if keeps else None
    return Decisions(np.concatenate(kinds), np.concatenate(actions), probabilities)


def estimate(agent: Agent, world: World = CELL_WORLD, ids: ArrayLike | None = None) -> Floats:
    """The agent's probabilities for the items that `ids` name, or for all of them."""
    return np.concatenate([agent.predict_proba(world.bits_of(part)) for part in world.chunks(ids)])


def given(agent: Any, n_labels: int) -> str:
    """What the agent learns from, in words."""
    return abilities_of(agent).given or f"{n_labels} labels"
