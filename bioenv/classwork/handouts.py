"""Pages to print: cards that need no computer, a worksheet, and a separate answer key."""

import tomllib
from importlib.resources import files

import numpy as np

from bioenv.cells import CELL_WORLD
from bioenv.classwork.assignment import Assignment
from bioenv.classwork.challenge import Challenge
from bioenv.classwork.life import perfect_life
from bioenv.classwork.mission import Mission
from bioenv.classwork.missions import MISSIONS
from bioenv.classwork.pages import data_url, render
from bioenv.drawing.pictures import rule_png
from bioenv.labels import Labels
from bioenv.rules.inference import consensus
from bioenv.rules.rule import ClassColumn, Rule

MYSTERIES = 10
CARDS_CHALLENGE = "4AFFQ"  # for an assignment that has no challenge of its own
SHEETS = tomllib.loads(files(__package__).joinpath("worksheet.toml").read_text(encoding="utf-8"))


def handouts(assignment: Assignment | None = None) -> dict[str, str]:
    """Each page by its file's name, in the current language."""
    assignment = assignment or Assignment.of(MISSIONS)
    puzzle = (assignment.challenge or Challenge.from_code(CARDS_CHALLENGE)).mission
    values = {
        "code": assignment.code if assignment.can_be_typed else "",
        "sheets": [
            (number, mission, SHEETS[name])
            for number, (name, mission) in enumerate(MISSIONS.items(), 1)
            if name in assignment.mission_ids
        ],
        "puzzle": puzzle,
        "meetings": perfect_life(puzzle).meetings if assignment.challenge else (),
        "found": _short_rule(puzzle.rule) if isinstance(puzzle.rule, ClassColumn) else None,
        "mysteries": _mysteries(puzzle),
        "rule_picture": data_url(rule_png(puzzle.rule, 420)) if puzzle.world is CELL_WORLD else "",
    }
    return {
        name: render(name, **values) for name in ("cards.html", "worksheet.html", "answers.html")
    }


def _short_rule(column: ClassColumn) -> Rule:
    """The likeliest short rule behind all the rows of a table."""
    rows = tuple(range(column.world.size))
    return consensus(Labels(rows, tuple(column.kinds.tolist()), column.world)).rule


def _mysteries(puzzle: Mission) -> list[int]:
    """Items that are not among the examples, with the kinds as even as they allow, shuffled."""
    world, rng = puzzle.world, np.random.default_rng(puzzle.seed)
    fresh = rng.permutation(np.setdiff1d(world.spawnable, puzzle.given.cells))
    kinds = puzzle.rule.kinds[fresh]
    place_in_kind = [np.count_nonzero(kinds[:place] == kind) for place, kind in enumerate(kinds)]
    return rng.permutation(fresh[np.argsort(place_in_kind, kind="stable")[:MYSTERIES]]).tolist()
