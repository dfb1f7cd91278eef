"""Networks that learn the kinds straight from pictures of the labelled cells."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import ClassVar

import numpy as np
import torch
from numpy.typing import ArrayLike

from bioenv.cells import cell_ids
from bioenv.errors import BioenvError, check_number, quote
from bioenv.pictures.prepare import Pictures, as_pictures, one_hot
from bioenv.world import Bits, Floats, Ints

from .network import COMPACT, Form, Network
from .seeing import PictureLearner
from .training import Jitter, Trainer, as_tensor, probabilities, repeatable

BATCH_SIZE = 30


@dataclass(kw_only=True, eq=False)
class CNN(PictureLearner):
    """A convolutional network, which starts from random weights at every fit.

    With `augment`, `fit` photographs the labelled cells anew for every batch, and `fit_pictures`
    turns and shifts its pictures. Neither mirrors them: that would reverse the rotation.
    """

    given: ClassVar[str] = "labelled pictures"

    filters: tuple[int, ...] = COMPACT.filters
    kernel: int = COMPACT.kernel
    pooled: bool = COMPACT.pooled
    dense: int = COMPACT.dense
    batches: int = 150
    learning_rate: float = 0.01
    augment: bool = True

    def __post_init__(self) -> None:
        super().__post_init__()
        self.form = Form(self.filters, self.kernel, self.dense, self.pooled)
        self.form.features(self.camera.shape)  # refuses a form that does not suit the pictures
        check_number("batches", self.batches, 1, 10**7, whole=True)
        check_number("learning_rate", self.learning_rate, 1e-9, 1)
        if not isinstance(self.augment, bool):
            raise BioenvError(f"augment must be True or False, not {quote(self.augment)}")

    def _learn(self, bits: Bits, kinds: Ints) -> None:
        if not self.augment:
            self._learn_pictures(self._training_photographs(bits), kinds)
            return
        cells = cell_ids(bits)
        self._train(lambda rows, rng: as_tensor(self.camera.photograph(cells[rows], rng)), kinds)

    def _learn_pictures(self, pictures: Pictures, kinds: Ints) -> None:
        jitter = Jitter(degrees=180, shift=self.offset, zoom=0)

        def look(rows: Ints, rng: np.random.Generator) -> torch.Tensor:
            batch = as_tensor(pictures[rows])
            return jitter(batch, rng) if self.augment else batch

        self._train(look, kinds)

    def _train(
        self, look: Callable[[Ints, np.random.Generator], torch.Tensor], kinds: Ints
    ) -> None:
        """`look(rows, rng)` gives a picture for each of some rows of `kinds`."""
        rng = self._training_rng()
        seed = int(rng.integers(2**63))
        self.network_ = Network(self.form, self.camera.shape, (self.world.n_kinds,), seed)
        self._by_cell: Floats | None = None
        draws = (rng.integers(len(kinds), size=BATCH_SIZE) for _ in range(self.batches))
        lessons = ((look(rows, rng), one_hot(kinds[rows], self.world.n_kinds)) for rows in draws)
        with repeatable():
            Trainer(self.network_, self.batches, self.learning_rate).learn(lessons)

    def predict_proba_pictures(self, pictures: ArrayLike) -> Floats:
        self._require_fit()
        with repeatable():
            outputs = probabilities(self.network_, as_pictures(pictures, self.camera.shape))
        return outputs / outputs.sum(axis=1, keepdims=True)  # float32 sums to 1 only roughly

    def _probabilities(self, bits: Bits) -> Floats:
        if self._by_cell is None:
            self._by_cell = self.predict_proba_pictures(self._test_photographs())
        return self._by_cell[cell_ids(bits)]


@dataclass(kw_only=True, eq=False)
class Dense(CNN):
    """The baseline: the same network without its convolutions, on flattened pixels."""

    filters: tuple[int, ...] = field(default=(), init=False)
    kernel: int = field(default=1, init=False)
    pooled: bool = field(default=False, init=False)
    batches: int = 400
    learning_rate: float = 0.001
