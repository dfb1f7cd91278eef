"""What a game starts with, from the options of the command line."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from bioenv.cells import CELL_WORLD
from bioenv.classwork.assignment import Assignment, choose_missions, open_assignment
from bioenv.classwork.challenge import Challenge
from bioenv.classwork.missions import MISSIONS, Mission
from bioenv.errors import BioenvError
from bioenv.labels import Labels, read_labels
from bioenv.language import tr
from bioenv.learning.lookup import names_file
from bioenv.learning.saved import load_agent
from bioenv.play.state.board import Board
from bioenv.rules import parse_rule
from bioenv.tasks import draw_task, make_task
from bioenv.world import World

Mode = Literal["missions", "sandbox", "challenge", "race"]
MODES: tuple[Mode, ...] = ("missions", "sandbox", "challenge", "race")
EXAMPLE = "example:colours"
MOST_KINDS = 6
MOST_ITEMS, MOST_BITS = 2000, 2000  # all are judged anew at every move


@dataclass(frozen=True)
class Setup:
    board: Board
    agent: str = "mlp"
    rival: str = "bayes"
    seed: int = 0
    mode: Mode | None = None  # by default where the player left off
    challenge: Challenge | None = None
    mission: Mission | None = None
    assignment: Assignment | None = None
    drift: bool = False
    color_blind: bool = False
    language: str | None = None  # by default the player's last, or the system's


def playable(world: World) -> World:
    """The world itself, or a fixed sample of a long table."""
    if world.n_kinds > MOST_KINDS:
        problem = tr(
            "The game has room for {most} kinds, and the column “{column}” has {count}.",
            most=MOST_KINDS,
            column=world.kind_column,
            count=world.n_kinds,
        )
        raise BioenvError(problem)
    if world.n_bits > MOST_BITS:
        raise BioenvError(tr("This table has too many different values for the game."))
    if world.size <= MOST_ITEMS:
        return world
    rows = np.sort(world.spawn_distinct(np.random.default_rng(0), MOST_ITEMS))
    sample = world.with_rows(world.values[rows], None if world.truth is None else world.truth[rows])
    note = tr("The game plays {count} of the {total} rows.", count=MOST_ITEMS, total=world.size)
    names = tuple(world.names[row] for row in rows) if world.names else ()
    return replace(sample, names=names, notes=(*world.notes, note))


def in_world(labels: Labels, world: World) -> Labels:
    """Labels from a file, as rows of the table in play. Those that it lacks are added to it."""
    if labels.world == world:
        return labels
    free: dict[bytes, list[int]] = {}
    for row, values in enumerate(world.values):
        free.setdefault(values.tobytes(), []).append(row)
    rows, lacking = [], []
    for place, (values, kind) in enumerate(zip(labels.values, labels.kinds, strict=True)):
        alike = free.get(values.tobytes(), [])
        alike.sort(key=lambda row: world.truth is not None and world.truth[row] != kind)
        if not alike:
            lacking.append(place)
        rows.append(alike.pop(0) if alike else world.size + len(lacking) - 1)
    if len(lacking) > MOST_ITEMS:
        raise BioenvError(tr("The game has room for {count} labels.", count=MOST_ITEMS))
    if lacking:
        truth = None if world.truth is None else np.append(world.truth, labels.y[lacking])
        larger = world.with_rows(np.vstack([world.values, labels.values[lacking]]), truth)
        world = replace(larger, names=world.names and world.names + ("",) * len(lacking))
    return Labels(tuple(rows), labels.kinds, world)


def first_board(world: World, seed: int) -> Board:
    if world is CELL_WORLD:
        return Board(draw_task(seed, split=None).labels.cells, Labels())
    rule = None if world.truth is None else parse_rule(None, world)
    return Board.deal(world, np.random.default_rng(seed), rule)


def make_setup(
    labels: str | None = None,
    rule: str | None = None,
    agent: str = "mlp",
    seed: int = 0,
    mode: Mode | None = None,
    code: str | None = None,
    rival: str | None = None,
    drift: bool = False,
    *,
    world: World = CELL_WORLD,
    mission: str | None = None,
    assignment: str | None = None,
    example: bool = False,
) -> Setup:
    """With `example`, nobody is there to sort cells, so labels that are not given are made up."""
    own = labels or rule is not None or drift or world is not CELL_WORLD
    asked: dict[str, tuple[object, Mode]] = {
        "--challenge": (code, "challenge"),
        "--mission": (mission, "missions"),
        "--assignment": (assignment, "missions"),
    }
    for option, (value, its_mode) in asked.items():
        if value is not None and mode not in (None, its_mode):
            raise BioenvError(f"{option} does not go with --mode {mode}")
        mode = mode if value is None else its_mode
    if mode is None and (own or rival or example or agent != "mlp" or seed):
        mode = "race" if rival else "sandbox"
    if mode in ("challenge", "missions") and own:
        raise BioenvError(
            "a mission or a challenge has its own rule and labels: "
            "drop --labels, --rule, --world and --drift"
        )
    if mode == "missions" and agent != "mlp":
        raise BioenvError("a mission has its own learner: drop --agent")
    return Setup(
        _board(playable(world), labels, rule, agent, seed, example),
        agent,
        rival or "bayes",
        seed,
        mode,
        challenge=None if code is None else Challenge.from_code(code),
        mission=None if mission is None else MISSIONS[choose_missions(mission or "1")[0]],
        assignment=None if assignment is None else open_assignment(assignment),
        drift=drift,
    )


def _board(
    world: World, source: str | None, rule: str | None, agent: str, seed: int, example: bool
) -> Board:
    labels = None if source is None else in_world(read_labels(source, world), world)
    if labels is None and rule is None and names_file(agent) and world is CELL_WORLD:
        task = load_agent(agent).task
        if task.world is not CELL_WORLD:
            raise BioenvError(f"{agent} was trained on a table: give that table with --world")
        return Board.of(task.labels, None if task.inferred else task.rule)
    if labels is None and rule is None and world is CELL_WORLD and example:
        labels = read_labels(EXAMPLE)
    if labels is None and rule is None and not example:
        return first_board(world, seed)
    if labels is not None and rule is None and world.truth is None:
        return Board.of(labels)
    if labels is not None:
        return Board.of(labels, parse_rule(rule, labels.world))
    task = make_task(rule, None, seed, world)
    return Board.of(task.labels, task.rule)
