"""The missions of missions.toml, in playing order."""

import tomllib
from dataclasses import fields
from importlib.resources import files
from typing import Any

import numpy as np

from bioenv.body import Body
from bioenv.cells import Cell
from bioenv.classwork.knobs import Knob
from bioenv.classwork.mission import Goal, Mission, Texts
from bioenv.labels import Labels
from bioenv.rules import parse_rule
from bioenv.tasks import draw_labels

TEXTS = tuple(part.name for part in fields(Texts) if part.name != "fields")


def build_mission(name: str, data: dict[str, Any]) -> Mission:
    """The mission that one table of missions.toml describes."""
    rule, cells = parse_rule(data["rule"]), data["cells"]
    if isinstance(cells, list):
        dealt = tuple(Cell(*cell.split()).id for cell in cells)
    elif cells:
        dealt = draw_labels(rule, np.random.default_rng([data["seed"], cells]), cells).cells
    else:
        dealt = ()
    kinds = rule.kinds[list(dealt)].tolist()
    for place in data.get("wrong", ()):
        kinds[place] = (kinds[place] + 1) % rule.world.n_kinds
    sliders = data.get("sliders", {}).items()
    return Mission(
        id=name,
        texts=Texts(*(data[text] for text in TEXTS)),
        rule=rule,
        seed=data["seed"],
        body=Body(**data.get("body", {})),
        goal=Goal(**data["goal"]),
        dealt=dealt,
        given=Labels(dealt, tuple(kinds)) if data.get("sorted", True) else Labels(),
        labelling=data.get("labelling", "none"),
        agent=data.get("agent", "mlp"),
        knobs=tuple(Knob(knob, tuple(s["values"]), s["start"]) for knob, s in sliders),
        period=data.get("period"),
        shows=frozenset(data.get("shows", ())),
    )


DATA = tomllib.loads(files(__package__).joinpath("missions.toml").read_text(encoding="utf-8"))
MISSIONS = {name: build_mission(name, data) for name, data in DATA.items()}
