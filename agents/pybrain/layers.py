"""Layers of units. A layer only describes itself: the arithmetic is in `core.backprop`."""

import copy
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike

from bioenv.errors import BioenvError, check_number
from bioenv.world import Floats

from .checks import refuse_own
from .column import as_floats, for_scripts
from .core.layout import Activation, Node, lay_out
from .named import Named


class Module(Named):
    """Whatever can be activated: a layer, a network, a table or an explorer."""

    paramdim = 0
    offset = 0  # the time step in a buffer; without recurrence there is only one
    sequential = False

    def __init__(self, indim: int = 0, outdim: int = 0, name: str | None = None) -> None:
        self.indim, self.outdim, self._name = indim, outdim, name

    def reset(self) -> None:
        pass

    def copy(self, keepBuffers: bool = False) -> Self:
        return copy.deepcopy(self)


class NeuronLayer(Module):
    activation: ClassVar[Activation]
    _units: Floats | None = None  # its columns of the network's sums and values, once that has run

    def __init__(self, dim: int, name: str | None = None) -> None:
        check_number("a layer's size", dim, 1)  # the NumPy of PyBrain's time cut 2.5 to 2
        self.dim = self.indim = self.outdim = int(dim)
        automatic = self._automatic_name()  # taken even if unused, so that serials match PyBrain's
        self.name = automatic if name is None else name

    @property
    def inputbuffer(self) -> Floats:
        """Each unit's summed input at the last `activate`, as one row."""
        return np.zeros((1, self.indim)) if self._units is None else self._units[:1, : self.indim]

    @property
    def outputbuffer(self) -> Floats:
        """Each unit's output at the last `activate`, as one row."""
        return np.zeros((1, self.outdim)) if self._units is None else self._units[1:2]

    def activate(self, inpt: ArrayLike = ()) -> Floats:
        """The layer's outputs, apart from any network."""
        from .core.engine import Engine  # loads Numba, so only when first needed

        refuse_own(self, "_forwardImplementation")
        row, outputs = as_floats(inpt, "inputs").reshape(1, -1), np.empty((1, self.outdim))
        if row.size != self.indim:
            raise BioenvError(f"{self!r} takes {self.indim} inputs, not {row.size}")
        engine = Engine(lay_out((Node(self.activation, self.dim, 0, 0),), ()))
        engine.activate(np.empty(0), row, outputs, engine.units)
        if self._units is None:
            self._units = np.zeros((3, self.dim))
        self.inputbuffer[:], self.outputbuffer[:] = row, outputs
        return for_scripts(outputs[0])

    def __getstate__(self) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if key != "_units"}


class LinearLayer(NeuronLayer):
    """Passes its input on."""

    activation = Activation.LINEAR


class SigmoidLayer(NeuronLayer):
    """1 / (1 + e**-x)."""

    activation = Activation.SIGMOID


class TanhLayer(NeuronLayer):
    """The hyperbolic tangent."""

    activation = Activation.TANH


class SoftmaxLayer(NeuronLayer):
    """e**x, scaled to sum to 1. It passes errors back unchanged, as for a cross-entropy loss."""

    activation = Activation.SOFTMAX


class ReluLayer(NeuronLayer):
    """max(x, 0)."""

    activation = Activation.RELU


class BiasUnit(NeuronLayer):
    """One unit whose output is always 1."""

    activation = Activation.BIAS
    dim = 1

    def __init__(self, name: str | None = None) -> None:
        super().__init__(1, name)
        self.indim = 0
