"""The Python side of the compiled code: the padded arrays of one network, and the calls."""

from bioenv.world import Bits, Floats, Ints

from . import backprop
from .layout import Layout, aligned_zeros
from .run import Run, Samples, Step


class Engine:
    """Runs one network. The compiled code checks no bounds: callers pass rows of the right size."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.units = aligned_zeros(3, layout.n_units)  # sums, values and errors
        self._weights = aligned_zeros(layout.n_weights)
        self._loaded = bytearray()  # which compares itself with any buffer, without a copy

    def _load(self, params: Floats) -> None:
        """Scripts edit `params` in place whenever they like, so compare before each use."""
        if self._loaded != params.data:
            self._weights[self.layout.slots] = params
            self._loaded = bytearray(params.data)

    def activate(
        self, params: Floats, inputs: Floats | Bits, outputs: Floats, units: Floats
    ) -> None:
        self._load(params)
        layout = self.layout
        backprop.activate(layout.layers, layout.links, self._weights, units, inputs, outputs)

    def train(
        self, params: Floats, samples: Samples, orders: Ints, step: Step, run: Run
    ) -> tuple[Floats, float]:
        """Carry `run` on by an epoch for each of `orders`. Gives the new params and rate."""
        self._load(params)
        self._loaded = bytearray()  # in case the run is interrupted
        layout = self.layout
        run.epoch, run.best_epoch, rate, run.stopped = backprop.train(
            layout.layers, layout.links, self._weights, self.units, *samples, orders, *step,
            run.errors, run.best_weights, run.epoch, run.best_epoch, *run.stop,
        )  # fmt: skip
        trained = self._weights[layout.slots]
        self._loaded = bytearray(trained.data)
        return trained, rate
