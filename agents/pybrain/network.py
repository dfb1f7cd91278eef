"""Networks: acyclic graphs of layers and connections."""

from collections import Counter
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import ArrayLike

from bioenv.errors import BioenvError, quote
from bioenv.world import Floats

from .checks import refuse_own, unsupported
from .column import as_floats, for_scripts
from .connections import (
    Claim,
    Connection,
    FullConnection,
    IdentityConnection,
    ParameterContainer,
    normals,
)
from .core.layout import Edge, Node, aligned_zeros, lay_out
from .layers import Module, NeuronLayer
from .named import by_name

if TYPE_CHECKING:
    from .core.engine import Engine
    from .data import DataSet

ROWS_AT_ONCE = 4096


class Network(Module, ParameterContainer):
    """Add layers and connections, then call `sortModules`."""

    motherconnections = ()

    def __init__(self, name: str | None = None) -> None:
        self._name = name
        self.modules: list[NeuronLayer] = []
        self.modulesSorted: list[NeuronLayer] = []
        self.inmodules: list[NeuronLayer] = []
        self.outmodules: list[NeuronLayer] = []
        self.connections: dict[NeuronLayer, list[Connection]] = {}  # by the layer they leave
        self.sorted = False

    def addModule(self, m: NeuronLayer) -> None:
        _require_built_in(m, NeuronLayer, hasattr(m, "activation"))
        if m not in self.connections:
            self.modules.append(m)
            self.connections[m] = []
        self.sorted = False

    def addInputModule(self, m: NeuronLayer) -> None:
        self.addModule(m)
        if m not in self.inmodules:
            self.inmodules.append(m)

    def addOutputModule(self, m: NeuronLayer) -> None:
        self.addModule(m)
        if m not in self.outmodules:
            self.outmodules.append(m)

    def addConnection(self, c: Connection) -> None:
        _require_built_in(c, Connection, isinstance(c, FullConnection | IdentityConnection))
        if c.inmod not in self.connections:
            self.addModule(c.inmod)
        self.connections[c.inmod].append(c)
        self.sorted = False

    def addRecurrentConnection(self, c: Connection) -> None:
        raise unsupported(f"the recurrent connection {c!r}")

    def sortModules(self, rng: np.random.Generator | None = None) -> None:
        """Fix the order of the layers, and gather all weights into `params`."""
        if self.sorted:
            return
        self.modulesSorted = self._topological_order()
        for outgoing in self.connections.values():
            outgoing.sort(key=by_name)
        self.indim = sum(layer.indim for layer in self.inmodules)
        self.outdim = sum(layer.outdim for layer in self.outmodules)
        self._share(self._gathered())
        self.paramdim = len(self._params)
        normals(self.paramdim, rng)  # PyBrain draws these and drops them; seeded scripts rely on it
        vars(self).pop("_engine", None)
        self.sorted = True

    def _topological_order(self) -> list[NeuronLayer]:
        """First in, first out, from the layers that nothing feeds."""
        waiting = Counter(c.outmod for outgoing in self.connections.values() for c in outgoing)
        for layer in waiting:
            if layer not in self.connections:
                raise BioenvError(f"a connection leads to {layer!r}, but it is not in the network")
        order = sorted((layer for layer in self.modules if layer not in waiting), key=by_name)
        for layer in order:
            for connection in self.connections[layer]:
                waiting[connection.outmod] -= 1
                if waiting[connection.outmod] == 0:
                    order.append(connection.outmod)
        if len(order) < len(self.modules):
            stuck = next(layer for layer in waiting if waiting[layer])
            raise unsupported(f"the loop in the network that leads to {quote(stuck.name)}")
        return order

    def _all_connections(self) -> list[Connection]:
        return [c for layer in self.modulesSorted for c in self.connections[layer]]

    def _weighted(self) -> list[FullConnection]:
        return [c for c in self._all_connections() if isinstance(c, FullConnection)]

    def _gathered(self) -> Floats:
        return np.concatenate([np.empty(0), *(c.params for c in self._weighted())])

    def _share(self, params: Floats) -> None:
        """Take `params` as the weights, and give each connection a view of its own part."""
        self._params, self._claim, start = params, Claim(), 0
        for connection in self._weighted():
            if connection._claim:
                connection._claim.lost = True
            connection._claim = self._claim
            connection._params = params[start : start + connection.paramdim]
            start += connection.paramdim

    def _require_sorted(self) -> None:
        if not self.sorted:
            raise BioenvError("call sortModules() on the network once it is built or changed")

    @property
    def params(self) -> Floats:
        self._require_sorted()
        if self._claim.lost:  # another network shares a connection, and may have trained it
            self._params[:] = self._gathered()
            self._share(self._params)
        return self._params

    def _setParameters(self, p: ArrayLike, owner: object = None) -> None:
        self._require_sorted()
        self._share(self._checked(p))

    @cached_property
    def _engine(self) -> Engine:
        from .core.engine import Engine  # loads Numba, so only when first needed

        index = {layer: number for number, layer in enumerate(self.modulesSorted)}
        inputs, outputs = _columns(self.inmodules, "indim"), _columns(self.outmodules, "outdim")
        nodes = [Node(m.activation, m.dim, inputs.get(m, -1), outputs.get(m, -1)) for m in index]
        edges = [
            Edge(
                index[c.inmod],
                index[c.outmod],
                range(c.inSliceFrom, c.inSliceTo),
                range(c.outSliceFrom, c.outSliceTo),
                weighted=isinstance(c, FullConnection),
            )
            for c in self._all_connections()
        ]
        engine = Engine(lay_out(tuple(nodes), tuple(edges)))
        for layer, start in zip(index, engine.layout.layers["start"].tolist(), strict=True):
            layer._units = engine.units[:, start : start + layer.dim]
        return engine

    def activate(self, inpt: ArrayLike) -> Floats:
        """The outputs for one input."""
        params, row = self.params, as_floats(inpt, "inputs")
        if row.size != self.indim:
            raise BioenvError(f"the network takes {self.indim} inputs, not {row.size}")
        outputs = np.empty((1, self.outdim))
        self._engine.activate(params, row.reshape(1, -1), outputs, self._engine.units)
        return for_scripts(outputs[0])

    @property
    def inputbuffer(self) -> Floats:
        """The input of the last `activate`, as one row."""
        return np.hstack([layer.inputbuffer for layer in self.inmodules])

    @property
    def outputbuffer(self) -> Floats:
        """The output of the last `activate`, as one row."""
        return np.hstack([layer.outputbuffer for layer in self.outmodules])

    def activate_rows(self, inputs: ArrayLike) -> Floats:
        """The outputs for each row of a table. Several threads may call this at once."""
        params, inputs = self.params, np.asarray(inputs)
        if inputs.shape[1:] != (self.indim,):
            raise BioenvError(
                f"the network takes {self.indim} inputs a row, not {inputs.shape[1:]}"
            )
        outputs = np.empty((len(inputs), self.outdim))
        units = aligned_zeros(*self._engine.units.shape)
        for start in range(0, len(inputs), ROWS_AT_ONCE):
            rows = slice(start, start + ROWS_AT_ONCE)
            self._engine.activate(params, as_floats(inputs[rows], "inputs"), outputs[rows], units)
        return outputs

    def activateOnDataset(self, dataset: DataSet) -> Floats:
        dataset.reset()
        return for_scripts(self.activate_rows(dataset[dataset.link[0]]))

    def backActivate(self, outerr: ArrayLike) -> Floats:
        raise unsupported("backActivate, a backward pass outside a trainer,")

    def resetDerivatives(self) -> None:
        raise unsupported("resetDerivatives, a gradient outside a trainer,")

    def reset(self) -> None:
        """Clear the layers' buffers. The outputs never depend on them."""
        if "_engine" in vars(self):
            self._engine.units.fill(0)

    def convertToFastNetwork(self) -> Self:
        """A copy: every network is fast."""
        return self.copy()

    def __getitem__(self, name: str) -> NeuronLayer | None:
        return next((layer for layer in self.modules if layer.name == name), None)

    def __getstate__(self) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if key != "_engine"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Pickling cuts the views apart, so join them again."""
        vars(self).update(state, modules=list(state["modules"]))  # PyBrain pickled a set
        for connection in state.get("recurrentConns", ()):  # only in a pickle that PyBrain wrote
            self.addRecurrentConnection(connection)
        if self.sorted:
            self._share(self._gathered())

    def __str__(self) -> str:
        connections = sorted((c for cs in self.connections.values() for c in cs), key=by_name)
        return (
            f"{self.name}\n   Modules:\n    {self.modulesSorted}\n"
            f"   Connections:\n    {connections}\n"
        )


class FeedForwardNetwork(Network):
    """A network without memory."""


class RecurrentNetwork(Network):
    """Without a recurrent connection, which is refused, it is a feed-forward network."""

    sequential = True
    recurrentConns: tuple[Connection, ...] = ()

    def __str__(self) -> str:
        return super().__str__() + "   Recurrent Connections:\n    []"


def _columns(layers: list[NeuronLayer], size: str) -> dict[NeuronLayer, int]:
    """Where each of the layers starts when they stand side by side."""
    columns, start = {}, 0
    for layer in layers:
        if getattr(layer, size):
            columns[layer] = start
        start += getattr(layer, size)
    return columns


def _require_built_in(part: object, base: type, known: bool) -> None:
    refuse_own(part, "_forwardImplementation", "_backwardImplementation")
    if not (known and isinstance(part, base)):
        role = "layer" if base is NeuronLayer else "connection"
        raise unsupported(f"{type(part).__name__} as a {role} of a network")
