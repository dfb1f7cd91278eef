"""What a comparison will do: its protocol, its tasks and its trials."""

import functools
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from bioenv.envs.drift import PERIOD
from bioenv.labels import Labels
from bioenv.learning.agent import Agent
from bioenv.learning.lookup import AgentSpec, make_agent
from bioenv.learning.registry import IDEAL, ideal_observer
from bioenv.rules import Rule
from bioenv.tasks import Task, draw_task
from bioenv.world import World

PROTOCOLS = FEW_SHOT, ASKING, ONLINE, DRIFT = ("few-shot", "asking", "online", "drift")
FEEDBACKS = ("kind", "reward")

CURVE_TASKS = 100  # the first so many tasks are run again at each count of the curve

# Each agent meets the same tasks, and drawing one takes as long as most agents take to learn it.
_draw_once = functools.lru_cache(maxsize=2048)(draw_task)
_SMALL_WORLD = 1000  # items. A task of a larger one is too large to keep.


class Trial(NamedTuple):
    agent: str
    task: int
    labels: int


@dataclass(frozen=True, eq=False)
class Plan:
    """`make_plan` checks the options and fills in the defaults."""

    agents: dict[str, AgentSpec]  # by name
    protocol: str
    feedback: str | None  # None where the agent learns nothing during a life
    world: World
    rule: Rule | None
    split: str | None  # None where no rule is drawn, and in folders of version 1
    given: Task | None  # the one task that a label file describes
    leave_one_out: bool  # each task holds out one of the given labels, and that label scores it
    n_labels: int
    noise: float
    tasks: int
    episodes: int
    curve: tuple[int, ...]
    seed: int
    sources: dict[str, str] = field(default_factory=dict)  # for the repeat command, as typed
    notes: tuple[str, ...] = ()  # on the files in a folder of agents that are left out

    @property
    def draws_rules(self) -> bool:
        return self.rule is None and self.given is None and self.world.truth is None

    @property
    def suits_ideal(self) -> bool:
        """Whether the rules are drawn as the ideal observer believes, so that it is a ceiling."""
        return self.draws_rules and self.split != "outside"

    @property
    def ranking_score(self) -> str:
        return "regret" if self.feedback else "accuracy"

    @property
    def inferred(self) -> bool:
        return self.given is not None and self.given.inferred

    @property
    def may_have_curve(self) -> bool:
        return self.protocol == FEW_SHOT and self.given is None

    @property
    def curve_tasks(self) -> int:
        """How many tasks show accuracy against experience."""
        return (
            self.tasks
            if self.protocol == ASKING
            else min(self.tasks, CURVE_TASKS * bool(self.curve))
        )

    def task(self, index: int, n_labels: int) -> Task:
        if self.given:
            return self.given
        draw = _draw_once if self.world.size <= _SMALL_WORLD else draw_task
        task = draw(
            self.seed,
            index,
            count=n_labels or 2,
            rule=self.rule,
            world=self.world,
            split=self.split,
            noise=self.noise,
        )
        return task if n_labels else replace(task, labels=Labels(world=self.world))

    def make_agent(self, name: str, seed: int) -> Agent:
        options = {}
        if name == IDEAL:
            change = 1 / PERIOD if self.protocol == DRIFT else 0
            options = {**ideal_observer(self.split, self.noise), "change": change}
        return make_agent(self.agents[name], seed, self.world, **options)

    def trials(self, agent: str, learns_from_labels: bool) -> Iterator[Trial]:
        yield from (Trial(agent, task, self.n_labels) for task in range(self.tasks))
        if learns_from_labels:
            for count in sorted(set(self.curve) - {self.n_labels}):
                yield from (Trial(agent, task, count) for task in range(self.curve_tasks))
