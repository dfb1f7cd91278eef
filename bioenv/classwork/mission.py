"""A mission: a hidden truth, what the player may do, and a goal. A challenge is one too."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from bioenv.body import Body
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
class Goal:
    """What it takes to win. Every part that is set must be met."""

    survive: bool = False
    accuracy: int | None = None  # in percent of all cells, at least
    labels: int | None = None  # at most
    true_labels: bool = False
    right: int | None = None  # actions, at least
    lead: int | None = None  # how many more right actions than the machine, at least

    def in_words(self, body: Body) -> dict[str, str]:
        """A sentence for each part that is set, by the part's name."""
        lead = self.lead or 0
        sentences = {
            "true_labels": tr("Leave no wrong label."),
            "labels": tr("Use at most {count} labels.", count=self.labels),
            "accuracy": tr("Get {percent}% of all cells right.", percent=self.accuracy),
            "survive": tr("Survive all {count} cells.", count=body.length),
            "right": tr("Get {count} of {total} right.", count=self.right, total=body.length),
            "lead": tr("Get more right than the machine.")
            if lead > 0
            else tr("Finish at most {count} behind the machine.", count=-lead),
        }
        unset = {name for name, part in vars(self).items() if part is None or part is False}
        return {name: text for name, text in sentences.items() if name not in unset}


@dataclass(frozen=True, kw_only=True, eq=False)
class Mission:
    """Two missions with one id are the same mission."""

    id: str
    texts: Texts
    rule: Rule
    seed: int  # of the network, and of the cells that the virus meets
    body: Body
    goal: Goal
    dealt: tuple[int, ...]
    given: Labels
    labelling: Labelling = "none"
    agent: str = "mlp"
    knobs: tuple[Knob, ...] = ()
    period: int | None = None  # cells between two changes of the rule
    shows: frozenset[str] = frozenset()  # which of the game's panels are shown

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Mission) and self.id == other.id

    def __hash__(self) -> int:
        return hash(self.id)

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
