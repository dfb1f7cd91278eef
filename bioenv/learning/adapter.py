"""Makes any object with `predict`, such as a scikit-learn classifier, a whole agent."""

import traceback
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from bioenv.cells import CELL_WORLD
from bioenv.errors import BioenvError, quote
from bioenv.learning.abilities import Abilities
from bioenv.world import Floats, Ints, World


class Adapter:
    """Everything else that the classifier has, such as `ask`, passes through."""

    def __init__(self, classifier: Any, name: str, world: World = CELL_WORLD) -> None:
        self._predict = "predict" if hasattr(classifier, "predict") else "act"
        if not hasattr(classifier, self._predict):
            raise BioenvError(f"agent {name} has no predict method")
        self.classifier, self.name, self.world = classifier, name, world.blind
        self.abilities = Abilities.of(classifier)
        self._only_kind: int | None = None

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name == "classifier":
            raise AttributeError(name)
        return getattr(self.classifier, name)

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        bits = self.world.as_bits(X)
        kinds = self.world.as_kinds(y, len(bits))
        self._only_kind = None
        # Many of scikit-learn's classifiers refuse a single class.
        if len(set(kinds.tolist())) == 1 and hasattr(self.classifier, "get_params"):
            self._only_kind = int(kinds[0])
        else:
            self._call("fit", bits.astype(float), kinds)
        return self

    def predict(self, X: ArrayLike) -> Ints:
        bits = self.world.as_bits(X)
        if self._only_kind is not None:
            return np.full(len(bits), self._only_kind)
        predicted = self._call(self._predict, bits.astype(float))
        try:
            return self.world.as_kinds(predicted, len(bits))
        except BioenvError as error:
            problem = f"it returned {quote(predicted)}, but {error}"
            raise BioenvError(f"agent {self.name} predicts wrongly: {problem}") from None

    def predict_proba(self, X: ArrayLike) -> Floats:
        if self._only_kind is not None or not self.abilities.estimates:
            return np.eye(self.world.n_kinds)[self.predict(X)]
        given = np.asarray(self._call("predict_proba", self.world.as_bits(X).astype(float)))
        classes = np.asarray(
            getattr(self.classifier, "classes_", range(self.world.n_kinds)), dtype=int
        )
        if given.ndim != 2 or given.shape[1] != len(classes):
            raise BioenvError(
                f"agent {self.name}: predict_proba must give one column for each kind"
            )
        probabilities = np.zeros((len(given), self.world.n_kinds))
        probabilities[:, classes] = given
        return probabilities

    def _call(self, method: str, *arguments: Any) -> Any:
        try:
            return getattr(self.classifier, method)(*arguments)
        except Exception as error:
            where, cause = f"{method}{_line_of(error)}", f"{type(error).__name__}: {error}"
            raise BioenvError(f"agent {self.name} failed in {where}: {cause}") from error


def _line_of(error: Exception) -> str:
    """The last line that ran in the file of the agent's method."""
    frames = traceback.extract_tb(error.__traceback__)[1:]
    own = [frame for frame in frames if frame.filename == frames[0].filename]
    return f", at line {own[-1].lineno} of {Path(own[-1].filename).name}" if own else ""
