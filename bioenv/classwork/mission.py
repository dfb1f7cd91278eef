"""A mission: a hidden truth, what the player may do, and a goal. A challenge is one too."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from bioenv.body import Body
from bioenv.classwork.goals import Goal
from bioenv.classwork.knobs import Knob
from bioenv.envs.body import BodyEnv
from bioenv.envs.drift import BodyDriftEnv
from bioenv.labels import Labels
from bioenv.language import tr
from bioenv.rules import Rule
from bioenv.world import World

MAX_LABELS = 30  # that a player may collect, which keeps a result short

# Which cells the player may label: none, the dealt ones, any, or any but by asking the lab.
Labelling = Literal["none", "dealt", "any", "lab"]


@dataclass(frozen=True)
class Texts:
    """In English. `fields` fills their braces."""

    title: str
    brief: str
    hint: str
    learnt: str
    fields: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Mission:
    """Two missions with one id are the same mission."""

    id: str
    texts: Texts = field(compare=False)
    rule: Rule = field(compare=False)
    seed: int = field(compare=False)  # of the network, and of the cells that the virus meets
    body: Body = field(compare=False)
    goal: Goal = field(compare=False)
    dealt: tuple[int, ...] = field(compare=False)
    given: Labels = field(compare=False)
    labelling: Labelling = field(default="none", compare=False)
    agent: str = field(default="mlp", compare=False)
    knobs: tuple[Knob, ...] = field(default=(), compare=False)
    period: int | None = field(default=None, compare=False)  # cells between two mutations
    shows: frozenset[str] = field(default=frozenset(), compare=False)  # the panels that help

    @property
    def world(self) -> World:
        return self.rule.world

    @property
    def duel(self) -> bool:
        """Whether the person steers the virus, against the machine."""
        return self.goal.lead is not None

    @property
    def title(self) -> str:
        return tr(self.texts.title, **self.texts.fields)

    @property
    def brief(self) -> str:
        return tr(self.texts.brief, **self.texts.fields)

    @property
    def hint(self) -> str:
        return tr(self.texts.hint)

    @property
    def learnt(self) -> str:
        return tr(self.texts.learnt)

    @property
    def goals(self) -> tuple[str, ...]:
        return tuple(self.goal.in_words(self.body).values())

    def make_env(self) -> BodyEnv:
        """The mission's body. Reset it with the mission's seed."""
        body = {key: getattr(self.body, key) for key in ("payoffs", "energy", "length")}
        if self.period:
            return BodyDriftEnv(self.rule, period=self.period, **body)
        return BodyEnv(self.rule, **body)
