"""An eye in front of any agent that learns from 19 bits."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from bioenv.cells import BITS, cell_ids
from bioenv.learning.abilities import Abilities
from bioenv.learning.lookup import make_agent
from bioenv.pictures.prepare import Pictures, as_pictures
from bioenv.world import Bits, Floats, Ints, pack

from .reader import read_cells
from .seeing import PictureLearner


@dataclass(kw_only=True, eq=False)
class Eye(PictureLearner):
    """Reads the five attributes from pixels, and hands those bits to `agent`."""

    agent: str = "mlp"  # anything that `make_agent` takes

    def __post_init__(self) -> None:
        super().__post_init__()
        self.behind: Any = make_agent(self.agent, self.seed)
        if self.behind.abilities.learns_from == "nothing":
            self.labelled_ = BITS[:0]

    @property
    def given(self) -> str:
        lessons = self.behind.abilities.given or "labelled pictures"
        return f"{lessons} and a trained eye"

    @cached_property
    def abilities(self) -> Abilities:
        theirs, ours = self.behind.abilities, Abilities.of(self)
        return replace(
            ours,
            learns_from=theirs.learns_from,
            pretrained=theirs.pretrained,
            reports_progress=theirs.reports_progress,
        )

    def read(self, pictures: ArrayLike) -> Bits:
        """The 19 bits that the eye reads in each picture. This needs no fit."""
        return BITS[read_cells(self.camera, as_pictures(pictures, self.camera.shape))]

    def _learn(self, bits: Bits, kinds: Ints) -> None:
        self._learn_pictures(self._training_photographs(bits), kinds)

    def _learn_pictures(self, pictures: Pictures, kinds: Ints) -> None:
        self.behind.fit(self.read(pictures), kinds)

    def predict_proba_pictures(self, pictures: ArrayLike) -> Floats:
        return self._taught.predict_proba(self.read(pictures))

    def predict_pictures(self, pictures: ArrayLike) -> Ints:
        return self._taught.predict(self.read(pictures))

    def _probabilities(self, bits: Bits) -> Floats:
        return self._taught.predict_proba(self._see(bits))

    def predict(self, X: ArrayLike) -> Ints:
        return self._taught.predict(self._see(X))

    def ask(self, X: ArrayLike) -> int:
        bits = self.world.as_bits(X)
        # A misread cell would look new to the agent behind, so the labelled ones are left out here.
        labelled = BITS[:0] if self.labelled_ is None else self.labelled_
        rows = np.flatnonzero(~np.isin(pack(bits), pack(labelled)))
        if len(rows) and self.behind.abilities.asks:
            return int(rows[self.behind.ask(self._see(bits[rows]))])
        return super().ask(bits)

    def __getattr__(self, name: str) -> Any:
        """The optional parts of the agent interface exist where the agent behind has them."""
        if name not in ("act", "fit_body", "explain", "reference"):
            raise AttributeError(f"{type(self).__name__} has no attribute {name!r}")
        theirs = getattr(self.behind, name)
        return {"act": self._act, "fit_body": self._fit_body}.get(name, theirs)

    def _act(self, X: ArrayLike) -> Ints:
        return self._taught.act(self._see(X))

    def _fit_body(self, *arguments: Any, **options: Any) -> Eye:
        self.labelled_ = BITS[:0]
        self.behind.fit_body(*arguments, **options)
        return self

    @property
    def _taught(self) -> Any:
        self._require_fit()
        return self.behind

    def _see(self, X: ArrayLike) -> Bits:
        return self._readings[cell_ids(X)]

    @cached_property
    def _readings(self) -> Bits:
        return self.read(self._test_photographs())
