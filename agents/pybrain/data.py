"""Data sets: tables of rows, in named fields."""

import copy
import random
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from bioenv.errors import BioenvError, check_number, quote, suggest
from bioenv.files import PathLike
from bioenv.world import Floats, Ints

from . import datafile
from .checks import refuse_own
from .column import as_floats, for_scripts, unwrapped
from .utilities import fListToString


class DataSet:
    """Linked fields grow together, and make up a sample."""

    FIELDS: tuple[str, ...] = ()  # those that every data set of the class has

    def __init__(self) -> None:
        self.data: dict[str, NDArray[Any]] = {}  # each field, with spare rows to grow into
        self.endmarker: dict[str, int] = {}  # how many rows are in use
        self.link: list[str] = []
        self.index = 0

    def addField(self, label: str, dim: int) -> None:
        check_number(f"the size of the field {quote(label)}", dim, 0, whole=True)
        self.setField(label, np.zeros((0, dim)))

    def setField(self, label: str, arr: ArrayLike) -> None:
        """Use `arr` itself as the field. A flat array becomes a column."""
        array = np.asarray(arr)
        if array.ndim not in (1, 2):
            raise BioenvError(f"the field {quote(label)} needs rows, not the shape {array.shape}")
        self.data[label] = array if array.ndim == 2 else array[:, None]
        self.endmarker[label] = len(array)

    def getField(self, label: str) -> NDArray[Any]:
        """A writable view of the rows in use."""
        return for_scripts(self._rows(label))

    def _rows(self, label: str) -> NDArray[Any]:
        if label not in self.data:
            raise KeyError(f"no field {quote(label)}. {suggest(str(label), self.data)}")
        return self.data[label][: self.endmarker[label]]

    def __getitem__(self, label: str) -> NDArray[Any]:
        return self.getField(label)

    def hasField(self, label: str) -> bool:
        return label in self.data

    def getFieldNames(self) -> list[str]:
        return list(self.data)

    def getDimension(self, label: str) -> int:
        return self._rows(label).shape[1]

    def convertField(self, label: str, newtype: DTypeLike) -> None:
        self.setField(label, self._rows(label).astype(newtype))

    def linkFields(self, linklist: Iterable[str]) -> None:
        labels = list(linklist)
        if len({len(self._rows(label)) for label in labels}) > 1:
            raise BioenvError(f"the fields {labels} differ in length, so they cannot be linked")
        self.link = labels

    def unlinkFields(self, unlinklist: Iterable[str] | None = None) -> None:
        dropped = set(self.link if unlinklist is None else unlinklist)
        self.link = [label for label in self.link if label not in dropped]

    def _write_next(self, label: str, row: Any) -> None:
        """Fill the first spare row. Doubling the room keeps this amortised constant time."""
        field, end = self.data[label], self.endmarker[label]
        if end == len(field):
            room = np.zeros((2 * end + 2, field.shape[1]), self._grown_type(label))
            room[:end] = field
            field = self.data[label] = room
        try:
            try:
                field[end] = row
            except ValueError:
                field[end] = unwrapped(row)
        except (TypeError, ValueError) as error:
            raise BioenvError(
                f"a row of the field {quote(label)} is {field.shape[1]} numbers, not {quote(row)}"
            ) from error

    def _grown_type(self, label: str) -> DTypeLike:
        """Whole numbers given to `setField` must not round the rows that are added later."""
        return np.promote_types(self.data[label].dtype, float)

    def append(self, label: str, row: ArrayLike) -> None:
        if label in self.link:
            raise BioenvError(f"the field {quote(label)} is linked: use appendLinked")
        self._write_next(label, row)
        self.endmarker[label] += 1

    def appendLinked(self, *args: ArrayLike) -> None:
        if len(args) != len(self.link):
            raise BioenvError(f"a sample has one row for each of {self.link}, not {len(args)}")
        for label, row in zip(self.link, args, strict=True):
            self._write_next(label, row)
        for label in self.link:  # only now, so that a refused sample leaves nothing behind
            self.endmarker[label] += 1

    def getLinked(self, index: int | None = None) -> list[NDArray[Any]]:
        """One sample. Without an index, the next one."""
        index = self.index if index is None else index
        self.index = index + 1
        return [self[label][index] for label in self.link]

    getSample = getLinked

    def getLength(self) -> int:
        return (
            self.endmarker[self.link[0]] if self.link else max(self.endmarker.values(), default=0)
        )

    __len__ = getLength

    def __iter__(self) -> Iterator[list[NDArray[Any]]]:
        return map(list, zip(*(self[label] for label in self.link), strict=False))

    def endOfData(self) -> bool:
        return self.index >= len(self)

    def reset(self) -> None:
        self.index = 0

    def clear(self, unlinked: bool = False) -> None:
        self.reset()
        for label in self.data if unlinked else self.link:
            self.setField(label, self._rows(label)[:0].copy())

    def copy(self) -> Self:
        return copy.deepcopy(self)

    def subset(self, rows: Ints) -> Self:
        """A data set of the same class, with copies of these rows."""
        part = copy.copy(self)
        part.link, part.index = list(self.link), 0
        part.data = {
            label: self._rows(label)[rows if self.endmarker[label] == len(self) else rows[:0]]
            for label in self.data
        }
        part.endmarker = {label: len(field) for label, field in part.data.items()}
        return part

    def batches(
        self, label: str, n: int, permutation: Iterable[int] | None = None
    ) -> Iterator[NDArray[Any]]:
        """The field, `n` rows at a time."""
        starts = range(0, len(self), n)
        for batch in range(len(starts)) if permutation is None else permutation:
            yield self[label][starts[batch] : starts[batch] + n]

    def randomBatches(self, label: str, n: int) -> Iterator[NDArray[Any]]:
        order = list(range(-(-len(self) // n)))
        random.shuffle(order)
        return self.batches(label, n, order)

    def saveToFile(self, filename: PathLike, format: str | None = None, **options: Any) -> None:
        """Write a NumPy archive. `format` and `options` chose PyBrain's kind of pickle."""
        fields = {label: self._rows(label) for label in self.data}
        datafile.save(filename, type(self).__name__, fields, vars(self))

    @classmethod
    def loadFromFile(cls, filename: PathLike, format: str | None = None) -> DataSet:
        """The data set that `saveToFile` wrote, in the class that it had."""
        kind, fields, settings = datafile.load(filename)
        kinds: list[type[DataSet]] = [DataSet]
        for known in kinds:
            kinds += known.__subclasses__()
        data = object.__new__(next((known for known in kinds if known.__name__ == kind), cls))
        for label in set(data.FIELDS) - fields.keys():
            raise BioenvError(f"{filename}: a damaged data set: it lacks the field {label}")
        DataSet.__init__(data)
        for label, field in fields.items():
            data.setField(label, field)
        vars(data).update(settings)
        return data

    def __str__(self) -> str:
        return "".join(
            f"{k}: dim{room.shape}\n{self._rows(k)}\n\n" for k, room in self.data.items()
        )


class UnsupervisedDataSet(DataSet):
    """Inputs without targets, in the field `sample`."""

    FIELDS = ("sample",)

    def __init__(self, dim: int) -> None:
        super().__init__()
        self.addField("sample", dim)
        self.linkFields(["sample"])
        self.dim = dim

    def addSample(self, sample: ArrayLike) -> None:
        self.appendLinked(sample)


class SupervisedDataSet(DataSet):
    """The fields `input` and `target`. Give their sizes, or their rows."""

    FIELDS: tuple[str, ...] = ("input", "target")

    def __init__(self, inp: Any, target: Any) -> None:
        super().__init__()
        refuse_own(self, "_evaluateSequence")
        for label, given in (("input", inp), ("target", target)):
            (self.addField if np.isscalar(given) else self.setField)(label, given)
        self.linkFields(["input", "target"])

    def setField(self, label: str, arr: ArrayLike) -> None:
        super().setField(label, arr)
        if label == "input":
            self.indim = self.getDimension(label)
        elif label == "target":
            self.outdim = self.getDimension(label)

    def addSample(self, inp: ArrayLike, target: ArrayLike) -> None:
        self.appendLinked(inp, target)

    def arrays(self) -> tuple[Floats, Floats]:
        """The inputs and targets as floats: at least one of each, and equally many."""
        inputs = as_floats(self._rows("input"), "inputs")
        targets = as_floats(self._rows("target"), "targets")
        if len(inputs) != len(targets):
            raise BioenvError(f"the data set has {len(inputs)} inputs but {len(targets)} targets")
        if len(inputs) == 0:
            raise BioenvError("the data set is empty")
        return inputs, targets

    def splitWithProportion(self, proportion: float = 0.5) -> tuple[Self, Self]:
        """A random split, with `int(len(self) * proportion)` rows on the left."""
        check_number("the proportion", proportion, 0, 1)
        rows, cut = np.random.permutation(len(self)), int(len(self) * proportion)
        return self.subset(rows[:cut]), self.subset(rows[cut:])

    def _shares(self) -> Floats | float:
        """How much each target counts in an error, with a mean of 1."""
        return 1.0

    def errors(self, outputs: Floats, verbose: bool = False) -> Floats:
        """Half the mean squared error of each row of `outputs`."""
        targets = self.arrays()[1]
        if outputs.shape != targets.shape:
            raise BioenvError(
                f"{outputs.shape[1]} outputs do not match {self.outdim} targets a row"
            )
        with np.errstate(over="ignore", invalid="ignore"):
            halves = 0.5 * (self._shares() * np.square(targets - outputs)).sum(axis=1)
        if verbose:
            for output, target, half in zip(outputs, targets, halves, strict=True):
                print(("out:    ", fListToString(output)))
                print(("correct:", fListToString(target)))
                print(f"error: {half: .8f}")
        return halves / targets.shape[1]

    def evaluateMSE(self, f: Callable[[Floats], ArrayLike], verbose: bool = False) -> float:
        """Half the mean squared error of any function of an input."""
        outputs = np.array([np.ravel(f(row)) for row in self["input"]])
        return float(self.errors(outputs, verbose).mean())

    def evaluateModuleMSE(self, module: Any, averageOver: int = 1, verbose: bool = False) -> float:
        return float(self.errors(module.activateOnDataset(self), verbose).mean())
