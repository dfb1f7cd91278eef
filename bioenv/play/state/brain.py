"""Teaching an agent, and all that the game shows of it afterwards, as plain data."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

import numpy as np

from bioenv.errors import BioenvError
from bioenv.labels import Labels
from bioenv.learning.abilities import Source
from bioenv.learning.fitting import Decisions, decide, estimate
from bioenv.learning.fresh import fit_fresh, seeded
from bioenv.learning.insight import DivergenceError, Insight, NetworkView, RulesView, TreeView
from bioenv.learning.lookup import make_agent
from bioenv.learning.online import Relearner
from bioenv.learning.spec import parse_spec
from bioenv.rules import Rule
from bioenv.tasks import Task
from bioenv.world import Floats, World

# The network's options that the game has a control for, and the values that it offers.
KNOBS: dict[str, tuple[float, ...]] = {
    "learning_rate": (0.001, 0.003, 0.01, 0.03, 0.1, 0.2, 0.3, 0.5, 1, 2, 3, 10),
    "momentum": (0, 0.1, 0.3, 0.5, 0.7, 0.9, 0.95),
    "hidden": (1, 2, 3, 5, 7, 10, 14, 19, 24, 30),
    "validation": (0, 0.15, 0.25, 0.35, 0.5),
}
MOST_UNITS = 30  # that are shown


@dataclass(frozen=True)
class Lesson:
    """An agent, and what it is to learn from."""

    agent: str  # with its options
    seed: int
    labels: Labels = field(default_factory=Labels)  # they bring the world, even if there are none
    rule: Rule | None = None  # only for an agent that learns from the body
    revealed: tuple[tuple[int, int], ...] = ()  # cells met, with their kinds, to relearn from
    language: str = "en"  # so that another one asks for the words again
    explained: bool = False  # also look inside, which takes longer than the learning
    epoch: int | None = None  # of a network's training, to look at; by default the kept one

    @property
    def plain(self) -> Lesson:
        return replace(self, explained=False, epoch=None) if self.explained else self


@dataclass(frozen=True, eq=False)
class Network:
    """A network's training, and its state after one epoch of it."""

    training_errors: Floats
    validation_errors: Floats
    validation_cells: frozenset[int]
    validation_is_random: bool
    kept_epoch: int
    epoch: int
    hidden_weights: Floats  # (hidden, bits)
    output_weights: Floats  # (kinds, hidden)
    activations: Floats  # (cells, hidden)
    outputs: Floats  # (cells, kinds)

    @property
    def last_epoch(self) -> int:
        return len(self.training_errors) - 1


Inside = Network | TreeView | RulesView


@dataclass(frozen=True, eq=False)
class Brain:
    source: Source
    knobs: dict[str, float]
    decisions: Decisions | None = None  # None until it has learnt
    probabilities: Floats | None = None  # (cells, kinds)
    outputs: Floats | None = None  # a network's raw outputs, or else the probabilities
    inside: Inside | None = None
    offer: int | None = None  # the cell most worth labelling next
    divergence: str = ""
    seconds: float = 0.0


_warm: set[str] = set()


def learn(lesson: Lesson) -> Brain:
    _, brain, view = _learn(lesson.plain)
    if not lesson.explained:
        return brain
    offer = None
    if brain.probabilities is not None:
        view, offer = _explain(lesson.plain)
    if isinstance(view, NetworkView):
        return replace(brain, inside=_network(view, lesson), offer=offer)
    return replace(brain, inside=view, offer=offer)


@lru_cache(maxsize=4)  # for a cell that wavers between two zones
def _learn(lesson: Lesson) -> tuple[Any, Brain, Insight | None]:
    """The agent, its brain, and what there is to see of a training that diverged."""
    labels, world = lesson.labels, lesson.labels.world
    agent: Any = make_agent(lesson.agent, lesson.seed, world=world)
    source, explains = agent.abilities.learns_from, agent.abilities.explains
    knobs = {name: getattr(agent, name, None) for name in KNOBS if explains}
    brain = Brain(source, {k: v for k, v in knobs.items() if isinstance(v, int | float)})
    if source == "labels" and explains:
        _warm_up(parse_spec(lesson.agent)[0], world)
    if not {"labels": labels, "body": lesson.rule, "nothing": True}[source]:
        return agent, brain, None

    if lesson.revealed and source == "labels":
        relearner = Relearner(agent, labels)
        for cell, kind in lesson.revealed:
            relearner.remember(cell, kind)
        labels = relearner.labels
    # An agent that learns from labels never sees the rule, so it need not wait for one.
    task = Task(lesson.rule or Rule((), 0, world), labels)
    try:
        agent, seconds = fit_fresh(lesson.agent, task, lesson.seed)
    except DivergenceError as error:
        return agent, replace(brain, divergence=str(error)), error.view
    with seeded(lesson.agent, lesson.seed):
        decisions = decide(agent, world)
    probabilities = np.nan_to_num(np.asarray(estimate(agent, world), dtype=float)).clip(0, 1)
    raw = callable(getattr(agent, "outputs", None))
    outputs = agent.outputs(world.bits) if raw else probabilities
    learnt = {"decisions": decisions, "probabilities": probabilities, "outputs": outputs}
    return agent, replace(brain, seconds=seconds, **learnt), None


@lru_cache(maxsize=2)  # for a replay, which asks for one epoch after another
def _explain(lesson: Lesson) -> tuple[Insight | None, int | None]:
    agent, brain, view = _learn(lesson)
    world = lesson.labels.world
    if agent.abilities.explains:
        with suppress(BioenvError):  # too large to show, but it can still play
            view = agent.explain()
    candidates = np.setdiff1d(world.spawnable, lesson.labels.cells)
    if brain.source != "labels" or brain.probabilities is None or not len(candidates):
        return view, None
    if agent.abilities.asks:
        return view, int(candidates[agent.ask(world.bits_of(candidates))])
    return view, int(candidates[brain.probabilities[candidates].max(axis=1).argmin()])


def _warm_up(name: str, world: World) -> None:
    """Compile a quick learner while the player reaches for the first cell, and off the clock."""
    if name not in _warm:
        _warm.add(name)
        cells = tuple(world.spawnable[:6].tolist())
        labels = Labels(cells, tuple(n % world.n_kinds for n in range(len(cells))), world)
        with suppress(BioenvError):
            agent: Any = fit_fresh(name, Task(Rule((), 0, world), labels), 0).agent
            decide(agent, world)
            agent.explain()


def _network(view: NetworkView, lesson: Lesson) -> Network:
    labels, world = lesson.labels, lesson.labels.world
    epoch = view.kept_epoch if lesson.epoch is None else lesson.epoch
    epoch = min(epoch, len(view.training_errors) - 1)
    with np.errstate(all="ignore"):  # the last epochs before a divergence overflow
        activations, outputs = view.activate(world.bits, epoch)
    held_out = {row.tobytes() for row in world.as_bits(view.validation_cells)}
    return Network(
        view.training_errors,
        view.validation_errors,
        frozenset(cell for cell in labels.cells if world.bits[cell].tobytes() in held_out),
        view.validation_is_random,
        view.kept_epoch,
        epoch,
        np.nan_to_num(view.hidden_weights[epoch][:MOST_UNITS]),
        np.nan_to_num(view.output_weights[epoch][:, :MOST_UNITS]),
        np.nan_to_num(activations[:, :MOST_UNITS]),
        np.nan_to_num(outputs),
    )
