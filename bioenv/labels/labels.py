"""Labels: the items that a person or a rule has given a kind."""

from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import ArrayLike

from bioenv.cells import CELL_WORLD
from bioenv.errors import BioenvError
from bioenv.world import Bits, Ints, World


@dataclass(frozen=True)
class Labels:
    """Distinct items of a world, by id, each with its kind."""

    cells: tuple[int, ...] = ()
    kinds: tuple[int, ...] = ()
    world: World = field(default=CELL_WORLD, repr=False)

    @classmethod
    def from_arrays(cls, X: ArrayLike, y: ArrayLike, world: World = CELL_WORLD) -> Labels:
        ids = world.ids_of(X).tolist()
        kind_of: dict[int, int] = {}
        for cell, kind in zip(ids, world.as_kinds(y, len(ids)).tolist(), strict=True):
            if kind_of.setdefault(cell, kind) != kind:
                raise BioenvError(
                    f"the cell {world.describe(cell)} is labelled with two different kinds"
                )
        return cls(tuple(kind_of), tuple(kind_of.values()), world)

    @classmethod
    def of_table(cls, world: World) -> Labels:
        """Every row of a table, with the kind that its class column gives it."""
        assert world.truth is not None
        return cls(tuple(range(world.size)), tuple(world.truth.tolist()), world)

    @property
    def X(self) -> Bits:
        return self.world.bits_of(self.cells)

    @property
    def y(self) -> Ints:
        return np.array(self.kinds, dtype=np.intp)

    @property
    def values(self) -> Ints:
        """(labels, attributes): the index of each value."""
        return self.world.values[list(self.cells)]

    def without(self, row: int) -> Labels:
        cells, kinds = self.cells, self.kinds
        return replace(
            self, cells=cells[:row] + cells[row + 1 :], kinds=kinds[:row] + kinds[row + 1 :]
        )

    def uncovered(self) -> dict[str, list[str]]:
        """By attribute, the values that no label shows."""
        gaps = {}
        for attribute, column in zip(self.world.attributes, self.values.T, strict=True):
            shown = {attribute.values[value] for value in np.unique(column) if value >= 0}
            if self.world is CELL_WORLD:
                shown.add("Black")  # it only means that there is no inner shape
            if missing := [value for value in attribute.values if value not in shown]:
                gaps[attribute.name] = missing
        return gaps

    def __len__(self) -> int:
        return len(self.cells)
