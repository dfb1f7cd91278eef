"""Kernel methods from scikit-learn."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import softmax
from sklearn import config_context, kernel_ridge, svm
from threadpoolctl import ThreadpoolController

from bioenv.errors import BioenvError, check_number
from bioenv.learning.agent import Learner
from bioenv.words import name_index
from bioenv.world import Bits, Floats, Ints, pack

KERNELS = ("linear", "rbf", "poly", "sigmoid")
MAX_LABELS = 20_000
_SHARPNESS = 4  # a clean one-hot output becomes a probability of 96%
_UNUSED_RNG = np.random.RandomState(0)  # SVC draws a seed, for a calibration that is off
# The input is checked already, and checking it again takes longer than learning 15 labels.
_unchecked = config_context(assume_finite=True, skip_parameter_validation=True)
# NumPy and SciPy each have their own threads for algebra, which slow each other down.
_one_thread = ThreadpoolController().wrap(limits=1, user_api="blas")


def _weighted(bits: Bits, kinds: Ints) -> tuple[Floats, Ints, Ints]:
    """Repeated labels as weights, since a kernel's cost grows with the square of the rows."""
    keys = pack(bits)  # `fit` has sorted them, so equal labels are neighbours
    rows = np.flatnonzero(np.r_[True, (keys[1:] != keys[:-1]) | (kinds[1:] != kinds[:-1])])
    if len(rows) > MAX_LABELS:
        raise BioenvError(f"a kernel method takes {MAX_LABELS:,} different labels at most")
    return bits[rows].astype(float), kinds[rows], np.diff(rows, append=len(keys))


@dataclass(kw_only=True, eq=False)
class KernelLearner(Learner):
    kernel: str = "rbf"
    gamma: float = 0.1
    degree: int = 3
    coef0: float = 1.0

    def __post_init__(self) -> None:
        super().__post_init__()
        name_index(str(self.kernel), KERNELS, "kernel")
        check_number("gamma", self.gamma, 0, 1000)
        check_number("degree", self.degree, 1, 10, whole=True)
        check_number("coef0", self.coef0, -1000, 1000)

    def _kernel_options(self) -> dict[str, Any]:
        kernel = KERNELS[name_index(self.kernel, KERNELS, "kernel")]
        return {"kernel": kernel, "gamma": self.gamma, "degree": self.degree, "coef0": self.coef0}


@dataclass(kw_only=True, eq=False)
class SVM(KernelLearner):
    """A support vector machine. Its probabilities rank the kinds, but are not calibrated."""

    kernel: str = "linear"
    C: float = 10.0

    def __post_init__(self) -> None:
        super().__post_init__()
        check_number("C", self.C, 1e-9, 10**6)

    @_unchecked
    def _learn(self, bits: Bits, kinds: Ints) -> None:
        self._seen = np.unique(kinds)
        if len(self._seen) > 1:
            model = svm.SVC(C=self.C, random_state=_UNUSED_RNG, **self._kernel_options())
            self.model_ = model.fit(*_weighted(bits, kinds))

    @_unchecked
    def _probabilities(self, bits: Bits) -> Floats:
        scores = np.full((self.world.n_kinds, len(bits)), -np.inf)
        if len(self._seen) == 1 or len(bits) == 0:
            scores[self._seen] = 0
        else:
            margins = self.model_.decision_function(bits)
            scores[self._seen] = margins.T if margins.ndim == 2 else np.outer([-1, 1], margins)
        return softmax(scores, axis=0).T


@dataclass(kw_only=True, eq=False)
class KernelRidge(KernelLearner):
    """Kernel ridge regression on one-hot kinds; the largest output wins."""

    alpha: float = 0.1

    def __post_init__(self) -> None:
        super().__post_init__()
        check_number("alpha", self.alpha, 1e-9)

    @_unchecked
    @_one_thread
    def _learn(self, bits: Bits, kinds: Ints) -> None:
        cells, kinds, repeats = _weighted(bits, kinds)
        model = kernel_ridge.KernelRidge(alpha=self.alpha, **self._kernel_options())
        self.model_ = model.fit(cells, np.eye(self.world.n_kinds)[kinds], repeats)

    @_unchecked
    @_one_thread
    def _probabilities(self, bits: Bits) -> Floats:
        outputs = (
            self.model_.predict(bits.astype(float))
            if len(bits)
            else np.empty((0, self.world.n_kinds))
        )
        return softmax(_SHARPNESS * outputs, axis=1)
