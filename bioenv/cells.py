"""The default world: cells with five attributes, 19 bits and three kinds."""

import itertools
from typing import NamedTuple

import numpy as np

from bioenv.language import later
from bioenv.world import Attribute, Bits, World

_COLOURS = (later("red"), later("green"), later("blue"))
_ATTRIBUTES = (
    Attribute(
        "outer_shape",
        ("Simple", "CircleStroke", "CircleFill", "Square", "DoubleSquare"),
        wording=(
            later("outer shape"),
            later("plain ring"),
            later("hollow-bead ring"),
            later("solid-bead ring"),
            later("square"),
            later("double square"),
        ),
    ),
    Attribute(
        "inner_shape",
        ("None", "CircleStroke", "CircleFill", "SquareStroke", "SquareFill"),
        wording=(
            later("inner shape"),
            later("none"),
            later("hollow circle"),
            later("solid circle"),
            later("hollow square"),
            later("solid square"),
        ),
    ),
    Attribute("outer_color", ("Red", "Green", "Blue"), wording=(later("outer colour"), *_COLOURS)),
    Attribute(
        "inner_color",
        ("Red", "Green", "Blue", "Black"),
        wording=(later("inner colour"), *_COLOURS, later("black")),
    ),
    Attribute(
        "rotation", ("Left", "Right"), wording=(later("spin"), later("left"), later("right"))
    ),
)
ATTRIBUTES = {attribute.name: attribute.values for attribute in _ATTRIBUTES}
KINDS = (later("Target"), later("Enemy"), later("Food"))
ACTIONS = (later("attack"), later("defend"), later("eat"))
# fmt: off
PAYOFFS = (
    # attack  defend  eat
    (  +4.0,  -4.0, -10.0),  # Target
    ( -16.0,  +1.0, -20.0),  # Enemy
    (  -6.0,  -4.0,  +6.0),  # Food
)
# fmt: on


class Cell(NamedTuple):
    """One cell, by the names of its values."""

    outer_shape: str
    inner_shape: str
    outer_color: str
    inner_color: str
    rotation: str

    @property
    def id(self) -> int:
        if self not in _IDS:
            values = [a.index(word) for a, word in zip(_ATTRIBUTES, self, strict=True)]
            return int(np.ravel_multi_index(values, CELL_WORLD.sizes))
        return _IDS[self]

    @property
    def bits(self) -> Bits:
        return BITS[self.id].copy()

    def __str__(self) -> str:
        return " ".join(self)


def _weight(cell: Cell) -> int:
    """A cell with no inner shape stands in for all three inner colours."""
    if (cell.inner_shape == "None") != (cell.inner_color == "Black"):
        return 0
    return 3 if cell.inner_shape == "None" else 1


class _CellWorld(World):
    def __reduce__(self) -> str:
        return "CELL_WORLD"


CELLS = tuple(Cell(*values) for values in itertools.product(*ATTRIBUTES.values()))
_IDS = {cell: cell_id for cell_id, cell in enumerate(CELLS)}

CELL_WORLD: World = _CellWorld(
    _ATTRIBUTES,
    KINDS,
    values=np.indices([len(values) for values in ATTRIBUTES.values()]).reshape(-1, len(CELLS)).T,
    weights=np.array([_weight(cell) for cell in CELLS]),
    payoffs=PAYOFFS,
    actions=ACTIONS,
    name="cells",
    translated=True,
)
BITS = CELL_WORLD.bits  # (600, 19)
SPAWNABLE = CELL_WORLD.spawnable  # (390,)
cell_ids = CELL_WORLD.ids_of
