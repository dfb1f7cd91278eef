"""What the agents that see have in common: cells reach them as photographs, never as bits."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from bioenv.cells import BITS, CELL_WORLD, CELLS, cell_ids
from bioenv.errors import BioenvError
from bioenv.language import tr
from bioenv.learning.agent import Learner
from bioenv.pictures.camera import Camera
from bioenv.pictures.prepare import Pictures, as_pictures
from bioenv.world import Bits, Floats, Ints

_TRAINING, _TESTING = 1, 2  # two streams of random numbers from one seed


@dataclass(kw_only=True, eq=False)
class PictureLearner(Learner):
    """`fit` and `predict` photograph their cells. The `_pictures` calls take pictures as they are.

    Each cell has one test photograph per seed, which is never one that the agent learnt from. So
    the answer for a cell does not depend on which others are asked about, or how often.
    """

    size: int = Camera.size
    offset: float = Camera.offset
    noise: float = Camera.noise

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.world.reads_like(CELL_WORLD):
            raise BioenvError(tr("This agent learns from pictures, and only the cells have any."))
        self.camera = Camera(self.size, self.offset, self.noise)

    @abstractmethod
    def _learn_pictures(self, pictures: Pictures, kinds: Ints) -> None:
        """Forget everything, and learn from at least one labelled picture."""

    @abstractmethod
    def predict_proba_pictures(self, pictures: ArrayLike) -> Floats:
        """An (n, 3) array whose rows sum to 1."""

    def fit_pictures(self, pictures: ArrayLike, y: ArrayLike) -> Self:
        """Learn afresh from uint8 pictures, such as BodyPixels-v0's, and their kinds."""
        checked = as_pictures(pictures, self.camera.shape)
        kinds = self.world.as_kinds(y, len(checked))
        if len(checked) == 0:
            raise BioenvError("there are no labelled pictures to learn from")
        self.labelled_ = None
        self._learn_pictures(checked, kinds)
        self.labelled_ = BITS[:0]  # it has learnt, though from no cell that it can name
        return self

    def predict_pictures(self, pictures: ArrayLike) -> Ints:
        """The kind of each picture. A single picture counts as one row."""
        return self.predict_proba_pictures(pictures).argmax(axis=1)

    def _training_rng(self) -> np.random.Generator:
        return np.random.default_rng([_TRAINING, self.seed])

    def _training_photographs(self, bits: Bits) -> Pictures:
        return self.camera.photograph(cell_ids(bits), self._training_rng())

    def _test_photographs(self) -> Pictures:
        """One of each of the 600 cells, by id."""
        rng = np.random.default_rng([_TESTING, self.seed])
        return self.camera.photograph(np.arange(len(CELLS)), rng)
