"""Data sets whose targets are classes, numbered from 0."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import DTypeLike, NDArray

from bioenv.errors import BioenvError, check_number
from bioenv.world import Ints

from .column import for_scripts
from .data import SupervisedDataSet

MAX_EMPTY_CLASSES = 2**16  # in a histogram, in case the targets are dates or serial numbers


class ClassificationDataSet(SupervisedDataSet):
    """Targets are whole numbers. `_convertToOneOfMany` turns them into one-hot rows."""

    FIELDS = ("input", "target", "class")
    nClasses = 0
    class_labels: Sequence[Any] = ()

    def __init__(
        self,
        inp: Any,
        target: Any = 1,
        nb_classes: int = 0,
        class_labels: Sequence[Any] | None = None,
    ) -> None:
        super().__init__(inp, target)
        check_number("nb_classes", nb_classes, 0, whole=True)
        self.nClasses = int(nb_classes)
        self.addField("class", 1)
        for label in ("target", "class"):
            self.convertField(label, int)
        if len(self) > 0:
            self.calculateStatistics()
        present = np.unique(self["class"]).tolist()
        self.class_labels = present if class_labels is None else class_labels

    def _grown_type(self, label: str) -> DTypeLike:
        return super()._grown_type(label) if label == "input" else self.data[label].dtype

    def _classes(self) -> Ints:
        targets = self["target"]
        return targets[:, 0].astype(int) if self.outdim == 1 else targets.argmax(axis=1)

    def getField(self, label: str) -> NDArray[Any]:
        """Scripts often read `class` without having filled it. It then follows the targets."""
        if label == "class" and len(self._rows(label)) == 0 < len(self):
            return for_scripts(self._classes()[:, None])
        return super().getField(label)

    def assignClasses(self) -> None:
        """Fill the field `class` from the targets, unless it is complete."""
        if len(self._rows("class")) != len(self):
            self.setField("class", self._classes())

    def calculateStatistics(self) -> dict[int, int]:
        """How many samples each class has, even if none."""
        self.assignClasses()
        classes, counts = np.unique(self["class"], return_counts=True)
        self.nClasses = self.nClasses or int(classes.max(initial=-1)) + 1
        self.classHist = dict.fromkeys(range(min(self.nClasses, MAX_EMPTY_CLASSES)), 0)
        self.classHist.update(zip(classes.tolist(), counts.tolist(), strict=True))
        return self.classHist

    def getClass(self, idx: int) -> Any:
        return list(self.class_labels)[idx]

    def _convertToOneOfMany(self, bounds: Sequence[float] = (0, 1)) -> None:
        """Replace each target by a row of `bounds[0]` with `bounds[1]` at its class."""
        if self.outdim != 1:
            return
        classes = self._classes()
        count = self.nClasses or int(classes.max(initial=0)) + 1
        outside = classes[(classes < 0) | (classes >= count)]
        if len(outside):
            raise BioenvError(f"{count} classes are numbered 0 to {count - 1}, not {outside[0]}")
        self.nClasses = count
        self.setField("class", classes)
        self.setField(
            "target", np.where(classes[:, None] == np.arange(count), bounds[1], bounds[0])
        )

    def _convertToClassNb(self) -> None:
        """The inverse of `_convertToOneOfMany`."""
        self.setField("target", self._classes())

    def subset(self, rows: Ints) -> Self:
        part = super().subset(rows)
        vars(part).pop("classHist", None)
        # A part that lacks the last class must still get one-hot rows of the full width.
        part.nClasses = self.nClasses or int(self._classes().max(initial=-1)) + 1
        return part

    def splitByClass(self, cls_select: int) -> tuple[Self, Self]:
        """The samples of one class, and all others."""
        self.assignClasses()
        chosen = self["class"][:, 0] == cls_select
        return self.subset(np.flatnonzero(chosen)), self.subset(np.flatnonzero(~chosen))

    def __add__(self, other: Self) -> Self:
        both = self.copy()
        for inp, target in zip(other["input"], other["target"], strict=True):
            both.addSample(inp, target)
        both.nClasses = max(self.nClasses, other.nClasses)
        both.assignClasses()
        return both
