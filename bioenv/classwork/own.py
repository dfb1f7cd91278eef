"""A challenge from a teacher's own rule or table."""

import hashlib
import json
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from bioenv.cells import CELL_WORLD
from bioenv.classwork import challenge
from bioenv.classwork.mission import Mission
from bioenv.errors import BioenvError, check_number
from bioenv.language import later, tr
from bioenv.rules import parse_rule
from bioenv.tasks import Task, draw_labels
from bioenv.world import World

MAX_RULE = 1000  # characters
MAX_SEED = 10**9
MIN_ROWS, MAX_ROWS = 6, 100  # of a table; a longer one is sampled, to keep its code short
MAX_COLUMNS, MAX_KINDS = 30, 6

_TEXTS = replace(challenge.TEXTS, title=later("Your teacher's challenge"))


@dataclass(frozen=True)
class OwnChallenge:
    rule: str | None  # none for a table's class column
    world: World
    seed: int

    def __post_init__(self) -> None:
        check_number("seed", self.seed, 0, MAX_SEED, whole=True)
        if len(self.rule or "") > MAX_RULE:
            raise BioenvError(tr("The rule is longer than {count} characters.", count=MAX_RULE))
        if self.world is not CELL_WORLD:
            _check_table(self.world)

    @property
    def table(self) -> dict[str, Any] | None:
        return None if self.world is CELL_WORLD else self.world.to_dict()

    @property
    def id(self) -> str:
        """A rule's says all there is to know, so that its results can be marked by themselves."""
        world = self.world
        if world is CELL_WORLD:
            return f"rule/{self.seed}/{self.rule}"
        rows = [world.item(row) for row in range(world.size)]
        kinds = None if world.truth is None else [world.kinds[kind] for kind in world.truth]
        whole = json.dumps([self.rule, self.seed, rows, kinds, world.payoffs])
        return f"table/{hashlib.sha256(whole.encode()).hexdigest()[:10]}"

    @cached_property
    def mission(self) -> Mission:
        rule = parse_rule(self.rule, self.world)
        labels = draw_labels(rule, np.random.default_rng([self.seed, 1]))
        mission = challenge.duel(self.id, _TEXTS, Task(rule, labels), self.seed)
        if mission.goal.right == challenge.LENGTH:
            raise BioenvError(tr("This makes no challenge: nearly everything is of one kind."))
        return mission


def own_challenge(rule: str | None, world: World = CELL_WORLD, seed: int = 0) -> OwnChallenge:
    """The seed picks the rows of a long table, the examples and the cells that are met."""
    if world is not CELL_WORLD:
        check_number("seed", seed, 0, MAX_SEED, whole=True)
        rows = world.spawn_distinct(
            np.random.default_rng(seed), min(MAX_ROWS, len(world.spawnable))
        )
        truth = None if world.truth is None else world.truth[rows]
        world = replace(world.with_rows(world.values[rows], truth), name="table", notes=())
    own = OwnChallenge(rule and rule.strip(), world, seed)
    own.mission  # noqa: B018  refuses a bad rule now, and not in front of the class
    return own


def _check_table(world: World) -> None:
    if not MIN_ROWS <= world.size <= MAX_ROWS or world.weights is not None:
        raise BioenvError(tr("A challenge needs a table of at least {count} rows.", count=MIN_ROWS))
    if world.n_kinds > MAX_KINDS:
        raise BioenvError(
            tr(
                "A challenge can show {limit} kinds. This table has {count}.",
                limit=MAX_KINDS,
                count=world.n_kinds,
            )
        )
    if len(world.attributes) > MAX_COLUMNS:
        raise BioenvError(
            tr(
                "A challenge can show {limit} columns. This table has {count}.",
                limit=MAX_COLUMNS,
                count=len(world.attributes),
            )
        )
