"""Connections between layers, and what everything that holds weights can do."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from bioenv.errors import BioenvError, check_number, quote
from bioenv.world import Floats

from .checks import unsupported
from .column import as_floats
from .layers import NeuronLayer
from .named import Named


def normals(count: int, rng: np.random.Generator | None) -> Floats:
    """Draws from N(0, 1). Without `rng` they come from NumPy's global generator, as in PyBrain."""
    return (rng or np.random).standard_normal(count)


@dataclass
class Claim:
    """A network's hold on its connections' weights. Another network may take it over."""

    lost: bool = False


class ParameterContainer:
    """Holds weights as one flat, writable array."""

    paramdim = 0
    stdParams = 1.0
    mutationStd = 0.1
    _params: Floats

    @property
    def params(self) -> Floats:
        return self._params

    def __len__(self) -> int:
        return self.paramdim

    def _setParameters(self, p: ArrayLike, owner: object = None) -> None:
        self._params[:] = self._checked(p)

    def randomize(self) -> None:
        self.params[:] = normals(self.paramdim, None) * self.stdParams

    def mutate(self) -> None:
        self.params[:] += normals(self.paramdim, None) * self.mutationStd

    def _checked(self, p: ArrayLike) -> Floats:
        params = as_floats(p, "weights")
        if params.size != self.paramdim:
            raise BioenvError(f"{self!r} has {self.paramdim} weights, not {params.size}")
        return params.reshape(-1)


class Connection(Named):
    """Leads from the units of one layer, or a slice of them, to those of another."""

    paramdim = 0
    owner = None

    def __init__(
        self,
        inmod: NeuronLayer,
        outmod: NeuronLayer,
        name: str | None = None,
        inSliceFrom: int = 0,
        inSliceTo: int | None = None,
        outSliceFrom: int = 0,
        outSliceTo: int | None = None,
    ) -> None:
        for layer in (inmod, outmod):
            if not isinstance(layer, NeuronLayer):
                raise unsupported(f"a connection to or from {quote(layer)}, which is no layer,")
        if outmod.indim == 0:
            raise BioenvError(f"{outmod!r} takes no input, so no connection can lead to it")
        self.inmod, self.outmod = inmod, outmod
        self.inSliceFrom, self.inSliceTo = _slice("in", inSliceFrom, inSliceTo, inmod.outdim)
        self.outSliceFrom, self.outSliceTo = _slice("out", outSliceFrom, outSliceTo, outmod.indim)
        self.indim = self.inSliceTo - self.inSliceFrom
        self.outdim = self.outSliceTo - self.outSliceFrom
        self.name = self._automatic_name() if name is None else name

    def __repr__(self) -> str:
        return f"<{type(self).__name__} '{self.name}': '{self.inmod.name}' -> '{self.outmod.name}'>"


def _slice(side: str, start: int, stop: int | None, size: int) -> tuple[int, int]:
    if start == 0 and stop is None:
        return 0, size
    stop = size if stop is None else stop
    check_number(f"{side}SliceFrom", start, 0, size - 1, whole=True)
    check_number(f"{side}SliceTo", stop, start + 1, size, whole=True)
    return int(start), int(stop)


class FullConnection(Connection, ParameterContainer):
    """A weight from each unit to each unit. `params` is the (outdim, indim) matrix, row by row."""

    _claim: Claim | None = None

    def __init__(self, *args: Any, rng: np.random.Generator | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.paramdim = self.indim * self.outdim
        self._params = normals(self.paramdim, rng) * self.stdParams

    def whichBuffers(self, paramIndex: int) -> tuple[int, int]:
        """The units that a weight leads from and to."""
        return paramIndex % self.indim, paramIndex // self.indim


class IdentityConnection(Connection):
    """Adds each unit's output to the input of its counterpart, with no weight."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.indim != self.outdim:
            raise BioenvError(f"{self!r} needs equal sizes, not {self.indim} and {self.outdim}")
