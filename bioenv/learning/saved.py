"""Saved agents: a JSON file that holds what the agent does with every one of the 600 cells.

That is all there is to know of its behaviour, so a file gives the same answers under any later
version of bioenv or its libraries, and loading it needs none of the agent's code.
"""

import json
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike

from bioenv.cells import BITS, CELLS, KINDS, Floats, Ints, as_kinds, cell_ids
from bioenv.errors import BioenvError, quote
from bioenv.files import PathLike, read_bytes, write_text
from bioenv.labels import Labels
from bioenv.learning.abilities import Abilities
from bioenv.learning.agent import Agent
from bioenv.learning.fitting import Decisions, decide, given
from bioenv.rules import parse_rule
from bioenv.tasks import Task
from bioenv.world import World

FORMAT = "bioenv-agent"
VERSION = 1
MAX_BYTES = 2**20


@dataclass(frozen=True, eq=False)
class SavedAgent:
    saved: ClassVar[bool] = True

    name: str
    seed: int
    trained_on: str
    reference: bool
    task: Task
    kinds: Ints
    actions: Ints
    probabilities: Floats

    @property
    def world(self) -> World:
        return self.task.world

    @property
    def abilities(self) -> Abilities:
        return Abilities("nothing", self.given, self.reference, pretrained=True, acts=True)

    @property
    def given(self) -> str:
        return f"{self.trained_on}, before it was saved"

    def fit(self, X: ArrayLike, y: ArrayLike) -> None:
        raise BioenvError(f"a saved agent learns no more. Make a fresh {quote(self.name)} instead.")

    def predict(self, X: ArrayLike) -> Ints:
        return self.kinds[cell_ids(X)]

    def predict_proba(self, X: ArrayLike) -> Floats:
        return self.probabilities[cell_ids(X)]

    def act(self, X: ArrayLike) -> Ints:
        return self.actions[cell_ids(X)]


def save_agent(
    path: PathLike,
    agent: Agent,
    task: Task,
    name: str,
    seed: int = 0,
    decisions: Decisions | None = None,
) -> None:
    """Save an agent that was taught `task`, atomically."""
    decisions = decisions or decide(agent)
    document = {
        "format": FORMAT,
        "version": VERSION,
        "name": name,
        "seed": seed,
        "trained_on": given(agent, len(task.labels)),
        "reference": bool(getattr(agent, "reference", False)),
        "rule": str(task.rule),
        "rule_inferred": task.inferred,
        "labelled_cells": task.labels.cells,
        "labelled_kinds": task.labels.kinds,
        "kinds": decisions.kinds.tolist(),
        "actions": decisions.actions.tolist(),
        "probabilities": agent.predict_proba(BITS).tolist(),
    }
    if not np.isfinite(document["probabilities"]).all():
        raise BioenvError(f"agent {name} gives probabilities that are not numbers")
    lines = [f"{json.dumps(key)}: {json.dumps(value)}" for key, value in document.items()]
    write_text(path, "{\n" + ",\n".join(lines) + "\n}\n")


def load_agent(path: PathLike) -> SavedAgent:
    contents = read_bytes(path, MAX_BYTES)
    try:
        document = json.loads(contents)
    except (ValueError, RecursionError):
        document = None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise BioenvError(
            f"{path}: damaged, or not an agent that `bioenv train` saved. "
            "For your own code or weights, name a class with a predict method as module:Name."
        )
    if document.get("version") != VERSION:
        raise BioenvError(
            f"{path}: has format version {quote(document.get('version'))}, "
            f"and this bioenv reads version {VERSION}. Upgrade bioenv."
        )
    try:
        return _from_document(document)
    except KeyError as error:
        raise BioenvError(f"{path}: damaged: {error} is missing") from error
    except (TypeError, ValueError, OverflowError) as error:
        raise BioenvError(f"{path}: damaged: {error}") from error


def _from_document(document: dict[str, Any]) -> SavedAgent:
    def field(key: str, expected: type) -> Any:
        if not isinstance(document[key], expected):
            raise TypeError(f"{key} is not of type {expected.__name__}")
        return document[key]

    probabilities = np.array(field("probabilities", list), dtype=float)
    if probabilities.shape != (len(CELLS), len(KINDS)) or not np.isfinite(probabilities).all():
        raise ValueError("probabilities must be 600 rows of 3 numbers")
    cells = field("labelled_cells", list)
    if not all(type(cell) is int and 0 <= cell < len(CELLS) for cell in cells):
        raise ValueError("labelled_cells must be ids from 0 to 599")
    labels = Labels.from_arrays(BITS[cells], field("labelled_kinds", list))
    return SavedAgent(
        name=field("name", str),
        seed=field("seed", int),
        trained_on=field("trained_on", str),
        reference=field("reference", bool),
        task=Task(parse_rule(field("rule", str)), labels, inferred=field("rule_inferred", bool)),
        kinds=as_kinds(field("kinds", list), len(CELLS)),
        actions=as_kinds(field("actions", list), len(CELLS)),
        probabilities=probabilities,
    )
