"""BodyPixels-v0: the same body, seen as pictures."""

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from bioenv.cells import CELL_WORLD
from bioenv.envs.body import BodyEnv
from bioenv.envs.options import LabelsOption
from bioenv.errors import BioenvError
from bioenv.pictures.camera import Camera
from bioenv.rules import Rule


class BodyPixelsEnv(BodyEnv):
    """Each step shows two consecutive RGB frames of one cell, stacked into six channels.

    The cell's angle and offset are random, and every pixel is noisy. Only the turn from the first
    frame to the second shows its rotation. `size`, `offset` and `noise` are those of `Camera`.
    All else is as in Body-v0, and one seed brings the same cells in both.
    """

    def __init__(
        self,
        rule: str | Rule | None = None,
        labels: LabelsOption = None,
        render_mode: str | None = None,
        *,
        size: int = Camera.size,
        offset: float = Camera.offset,
        noise: float = Camera.noise,
        **body: Any,
    ) -> None:
        super().__init__(rule, labels, render_mode, **body)
        if self.world != CELL_WORLD:
            raise BioenvError("BodyPixels-v0 has pictures of the cells only, not of another world")
        self.camera = Camera(size, offset, noise)
        self.observation_space = spaces.Box(0, 255, self.camera.shape, np.uint8)

    def seeded(self) -> None:
        self._camera_rng = self.np_random.spawn(1)[0]

    def observe(self) -> NDArray[np.uint8]:
        return self.camera.snap(self.cell, self._camera_rng)
