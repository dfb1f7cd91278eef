"""Saved agents: JSON files that hold data alone, so that opening one runs none of its text.

Version 1 is for the cells. It holds what the agent does with each of the 600, which is all there is
to know of it. Version 2 adds a world. On a table, where new rows will come, it holds an installed
learner's short name, its options, the labelled rows and the arrays that it learnt.
"""

import json
from dataclasses import dataclass, replace
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike

from bioenv.cells import CELL_WORLD
from bioenv.errors import BioenvError, quote
from bioenv.files import PathLike, read_bytes, write_text
from bioenv.labels.labels import Labels
from bioenv.learning.abilities import Abilities
from bioenv.learning.agent import Agent
from bioenv.learning.fitting import Decisions, abilities_of, decide, estimate, given
from bioenv.learning.portable import pack_arrays, pack_learner, unpack_arrays, unpack_learner
from bioenv.rules import ClassColumn, parse_rule
from bioenv.tasks import Task
from bioenv.world import Floats, Ints, World

FORMAT = "bioenv-agent"
VERSIONS = (1, 2)
MAX_BYTES = 2**28


@dataclass(frozen=True, eq=False)
class _Answers:
    """What an agent does with each item of a world."""

    abilities: ClassVar[Abilities] = Abilities(acts=True)

    world: World
    kinds: Ints
    actions: Ints
    probabilities: Floats

    def predict(self, X: ArrayLike) -> Ints:
        return self.kinds[self.world.ids_of(X)]

    def predict_proba(self, X: ArrayLike) -> Floats:
        return self.probabilities[self.world.ids_of(X)]

    def act(self, X: ArrayLike) -> Ints:
        return self.actions[self.world.ids_of(X)]


@dataclass(frozen=True, eq=False)
class SavedAgent:
    name: str
    seed: int
    trained_on: str
    reference: bool
    task: Task  # on a table, its world holds only the labelled rows
    source: Any  # its answers, or the learner itself

    @property
    def world(self) -> World:
        return self.task.world

    @property
    def abilities(self) -> Abilities:
        acts = self.source.abilities.acts
        return Abilities("nothing", self.given, self.reference, pretrained=True, acts=acts)

    @property
    def given(self) -> str:
        return f"{self.trained_on}, before it was saved"

    def fit(self, X: ArrayLike, y: ArrayLike) -> None:
        raise BioenvError(f"a saved agent learns no more. Make a fresh {quote(self.name)} instead.")

    def predict(self, X: ArrayLike) -> Ints:
        return self.source.predict(X)

    def predict_proba(self, X: ArrayLike) -> Floats:
        return self.source.predict_proba(X)

    def act(self, X: ArrayLike) -> Ints:
        return self.source.act(X) if self.abilities.acts else self.predict(X)


def save_agent(
    path: PathLike,
    agent: Agent,
    task: Task,
    name: str,
    seed: int = 0,
    decisions: Decisions | None = None,
) -> None:
    """Save an agent that was fitted to `task`, atomically."""
    document = {
        "format": FORMAT,
        "version": 1 if task.world == CELL_WORLD else 2,
        "name": name,
        "seed": seed,
        "trained_on": given(agent, len(task.labels)),
        "reference": abilities_of(agent).reference,
    }
    if task.world.is_table:
        document |= _table_fields(agent, task, name)
    else:
        document |= _answer_fields(agent, task, name, decisions or decide(agent, task.world))
    lines = [f"{json.dumps(key)}: {json.dumps(value)}" for key, value in document.items()]
    text = "{\n" + ",\n".join(lines) + "\n}\n"
    if len(text) > MAX_BYTES:
        raise BioenvError(f"{path}: would be larger than the limit of {MAX_BYTES // 2**20} MB")
    write_text(path, text)


def _answer_fields(agent: Agent, task: Task, name: str, decisions: Decisions) -> dict[str, Any]:
    probabilities = estimate(agent, task.world)
    if not np.isfinite(probabilities).all():
        raise BioenvError(f"agent {name} gives probabilities that are not numbers")
    return ({} if task.world == CELL_WORLD else {"world": task.world.to_dict()}) | {
        "rule": str(task.rule),
        "rule_inferred": task.inferred,
        "labelled_cells": task.labels.cells,
        "labelled_kinds": task.labels.kinds,
        "kinds": decisions.kinds.tolist(),
        "actions": decisions.actions.tolist(),
        "probabilities": probabilities.tolist(),
    }


def _table_fields(agent: Agent, task: Task, name: str) -> dict[str, Any]:
    learner = agent.source if isinstance(agent, SavedAgent) else agent
    return {
        "world": task.world.to_dict(rows=False),
        "learner": pack_learner(learner, name),
        "labels": pack_arrays({"values": task.labels.values, "kinds": task.labels.y}),
    }


def load_agent(path: PathLike) -> SavedAgent:
    contents = read_bytes(path, MAX_BYTES)
    try:
        document = json.loads(contents)
    except ValueError, RecursionError:
        document = None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise BioenvError(
            f"{path}: damaged, or not an agent that `bioenv train` saved. "
            "For your own code or weights, name a class with a predict method as module:Name."
        )
    if document.get("version") not in VERSIONS:
        raise BioenvError(
            f"{path}: has format version {quote(document.get('version'))}, "
            f"and this bioenv reads versions up to {VERSIONS[-1]}. Upgrade bioenv."
        )
    try:
        return _from_document(document)
    except KeyError as error:
        raise BioenvError(f"{path}: damaged: {error} is missing") from error
    except (TypeError, ValueError, OverflowError, IndexError) as error:
        raise BioenvError(f"{path}: damaged: {error}") from error


def _field(document: dict[str, Any], key: str, expected: type) -> Any:
    if not isinstance(document[key], expected):
        raise TypeError(f"{key} is not of type {expected.__name__}")
    return document[key]


def _from_document(document: dict[str, Any]) -> SavedAgent:
    world = CELL_WORLD if document["version"] == 1 else World.from_dict(document["world"])
    task, source = (_read_learner if world.is_table else _read_answers)(document, world)
    return SavedAgent(
        name=_field(document, "name", str),
        seed=_field(document, "seed", int),
        trained_on=_field(document, "trained_on", str),
        reference=_field(document, "reference", bool),
        task=task,
        source=source,
    )


def _read_answers(document: dict[str, Any], world: World) -> tuple[Task, Any]:
    probabilities = np.array(_field(document, "probabilities", list), dtype=float)
    if probabilities.shape != (world.size, world.n_kinds) or not np.isfinite(probabilities).all():
        raise ValueError(f"probabilities must be {world.size} rows of {world.n_kinds} numbers")
    cells = _field(document, "labelled_cells", list)
    if not all(type(cell) is int and 0 <= cell < world.size for cell in cells):
        raise ValueError(f"labelled_cells must be ids from 0 to {world.size - 1}")
    labels = Labels.from_arrays(
        world.bits_of(cells), _field(document, "labelled_kinds", list), world
    )
    rule = parse_rule(_field(document, "rule", str), world)
    kinds, actions = (
        world.as_kinds(_field(document, key, list), world.size) for key in ("kinds", "actions")
    )
    task = Task(rule, labels, inferred=_field(document, "rule_inferred", bool))
    return task, _Answers(world, kinds, actions, probabilities)


def _read_learner(document: dict[str, Any], world: World) -> tuple[Task, Any]:
    rows = unpack_arrays(_field(document, "labels", str))
    world = replace(world, values=rows["values"], truth=rows["kinds"])
    task = Task(ClassColumn(world=world), Labels.of_table(world))
    return task, unpack_learner(_field(document, "learner", dict), task.labels)
