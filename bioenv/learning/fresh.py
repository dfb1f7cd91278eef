"""A fresh agent for each task, which repeats under the same seed whoever wrote it."""

import time
from contextlib import AbstractContextManager, nullcontext
from typing import Any, NamedTuple

from bioenv.learning.agent import Agent
from bioenv.learning.fitting import fit_task
from bioenv.learning.generators import borrowed_generators
from bioenv.learning.insight import RulesView, TreeView
from bioenv.learning.lookup import AgentSpec, load_users_code, make_agent
from bioenv.tasks import Task


class Fitted(NamedTuple):
    agent: Agent
    seconds: float


def seeded(spec: AgentSpec, seed: int) -> AbstractContextManager[None]:
    """A user's class may draw from the global generators, and must still repeat."""
    return borrowed_generators(seed) if load_users_code(spec) else nullcontext()


def fit_fresh(spec: AgentSpec, task: Task, seed: int) -> Fitted:
    with seeded(spec, seed):
        agent = make_agent(spec, seed, world=task.world)
        start = time.perf_counter()
        fit_task(agent, task)
        return Fitted(agent, time.perf_counter() - start)


def learnt(agent: Any) -> str | None:
    """The agent's tree or rules as text, if it has any."""
    view = agent.explain() if agent.abilities.explains else None
    return str(view) if isinstance(view, TreeView | RulesView) else None
