"""Data sets in which each target has a weight."""

from collections.abc import Iterator
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from bioenv.errors import BioenvError, check_number
from bioenv.world import Floats, Ints

from .column import as_floats
from .data import SupervisedDataSet


class ImportanceDataSet(SupervisedDataSet):
    """Errors are weighted by the field `importance`.

    The samples form one sequence until `newSequence` starts another. A trainer moves the weights
    once for each sequence, and a split keeps each sequence whole.
    """

    FIELDS = ("input", "target", "importance", "sequence_index")

    def __init__(self, indim: int, targetdim: int) -> None:
        super().__init__(indim, targetdim)
        self.setField("sequence_index", [0])
        self.setField("importance", np.ones_like(self["target"]))
        self.linkFields(["input", "target", "importance"])

    def addSample(self, inp: ArrayLike, target: ArrayLike, importance: Any = None) -> None:
        self.appendLinked(inp, target, 1.0 if importance is None else importance)

    def newSequence(self) -> None:
        if len(self) > self["sequence_index"][-1, 0]:
            self.append("sequence_index", len(self))

    def sequences(self) -> list[Ints]:
        """The rows of each sequence."""
        starts = self._rows("sequence_index")[1:, 0].astype(int)
        return [rows for rows in np.split(np.arange(len(self)), starts) if len(rows)]

    def getNumSequences(self) -> int:
        return self.endmarker["sequence_index"]

    def __iter__(self) -> Iterator[Any]:
        samples = list(super().__iter__())
        return ([samples[row] for row in rows if row < len(samples)] for rows in self.sequences())

    def clear(self, unlinked: bool = False) -> None:
        super().clear(unlinked)
        self.setField("sequence_index", [0])

    def subset(self, rows: Ints) -> Self:
        part = super().subset(rows)
        sequence = np.searchsorted(self._rows("sequence_index")[:, 0], rows, side="right")
        part.setField("sequence_index", [0, *np.flatnonzero(np.diff(sequence)) + 1])
        return part

    def splitWithProportion(self, proportion: float = 0.5) -> tuple[Self, Self]:
        check_number("the proportion", proportion, 0, 1)
        sequences = self.sequences()
        left = np.zeros(len(self), bool)
        for number in np.random.permutation(len(sequences))[: int(len(sequences) * proportion)]:
            left[sequences[number]] = True
        return self.subset(np.flatnonzero(left)), self.subset(np.flatnonzero(~left))

    def importances(self) -> Floats:
        weights = as_floats(self._rows("importance"), "importances")
        if weights.shape != self["target"].shape or not weights.sum() > 0:
            raise BioenvError("each target needs an importance, and their sum must be above 0")
        return weights

    def _shares(self) -> Floats:
        weights = self.importances()
        return weights / weights.mean()
