"""The agent interface, and a base class that checks input for the agents that want one."""

import inspect
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Protocol, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bioenv.cells import CELL_WORLD
from bioenv.errors import BioenvError, check_number, quote, suggest
from bioenv.learning.abilities import Abilities
from bioenv.world import Bits, Floats, Ints, World, pack


class Agent(Protocol):
    """What `make_agent` returns. Its `abilities` say which of these it has as well:

    - `ask(X)`: the index of the row most worth labelling next.
    - `act(X)`: actions, where they differ from the predicted kinds.
    - `explain()`: a view from `bioenv.learning.insight`.
    - `fit_body(rule, body)`: learn from the body itself, in place of labels. If it takes
      `on_progress`, it calls that with its steps so far whenever `predict` is worth scoring.
    - `start_life()` and `observe(x, action, reward, kind)`: learn during a life. The kind is None
      where only the reward is told.
    - `given`: what it learns from, in words, where that is not labels.
    - `reference = True`: a yardstick that is never ranked as a competitor.
    - `pretrained = True`: it was trained before it met the task.
    """

    @property
    def world(self) -> World: ...

    @property
    def abilities(self) -> Abilities: ...

    def fit(self, X: ArrayLike, y: ArrayLike) -> Any: ...

    def predict(self, X: ArrayLike) -> Ints: ...

    def predict_proba(self, X: ArrayLike) -> Floats: ...


@dataclass(kw_only=True, eq=False)
class Learner(ABC):
    """An agent whose options are dataclass fields. Subclasses write the two abstract methods.

    It is also a scikit-learn classifier of rows of bits, without having to import that library.
    """

    seed: int = 0
    world: World = field(default=CELL_WORLD, repr=False)
    labelled_: Bits | None = field(default=None, init=False, repr=False)

    def __post_init__(self) -> None:
        check_number("seed", self.seed, 0, whole=True)
        if not isinstance(self.world, World):
            raise BioenvError(f"world must come from bioenv.read_world, not {quote(self.world)}")
        self.world = self.world.blind

    @abstractmethod
    def _learn(self, bits: Bits, kinds: Ints) -> None:
        """Forget everything, and learn from at least one checked label."""

    @abstractmethod
    def _probabilities(self, bits: Bits) -> Floats:
        """An (n, kinds) array whose rows sum to 1."""

    @cached_property
    def abilities(self) -> Abilities:
        return Abilities.of(self)

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn afresh from cells `X` and their kinds `y`, whose order does not matter."""
        bits = self.world.as_bits(X)
        kinds = self.world.as_kinds(y, len(bits))
        if len(bits) == 0:
            raise BioenvError("there are no labelled cells to learn from")
        order = np.lexsort((kinds, pack(bits)))
        bits, self.labelled_ = bits[order], None
        self._learn(bits, kinds[order])
        self.labelled_ = bits
        return self

    def predict_proba(self, X: ArrayLike) -> Floats:
        self._require_fit()
        return self._probabilities(self.world.as_bits(X))

    def predict(self, X: ArrayLike) -> Ints:
        return self.predict_proba(X).argmax(axis=1)

    def ask(self, X: ArrayLike) -> int:
        """The index of the row most worth labelling next; a labelled one only if all are."""
        bits = self.world.as_bits(X)
        if len(bits) == 0:
            raise BioenvError("there are no cells to ask about")
        tie_break = np.random.default_rng(self.seed).random(len(bits))
        if self.labelled_ is None:
            return int(tie_break.argmax())
        unlabelled = ~np.isin(pack(bits), pack(self.labelled_))
        # Rounding keeps the last bits of a float, which differ between machines, from deciding.
        curiosity = np.round(self._curiosity(bits), 9)
        return int(np.lexsort((tie_break, curiosity, unlabelled))[-1])

    def _curiosity(self, bits: Bits) -> Floats:
        """How much a label for each row would teach. By default, how close a call it is."""
        ranked = np.sort(self._probabilities(bits), axis=1)
        return ranked[:, -2] - ranked[:, -1]

    def state(self) -> dict[str, NDArray[Any]] | None:
        """What it has learnt, for `restore`. Without that, a saved agent is fitted again."""
        return None

    def restore(self, state: dict[str, NDArray[Any]]) -> None:
        raise BioenvError(f"{type(self).__name__} keeps no arrays")

    def _require_fit(self) -> None:
        if self.labelled_ is None:
            raise BioenvError(f"{type(self).__name__} has learnt nothing yet: call fit first")

    # What scikit-learn asks of a classifier

    @property
    def classes_(self) -> Ints:
        return np.arange(self.world.n_kinds)

    def score(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """The share of rows that it gets right."""
        predicted = self.predict(X)
        right = predicted == self.world.as_kinds(y, len(predicted))
        return float(np.average(right, weights=sample_weight))  # type: ignore[arg-type]

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {name: getattr(self, name) for name in inspect.signature(type(self)).parameters}

    def set_params(self, **options: Any) -> Self:
        """Change options. The agent forgets what it had learnt."""
        known = self.get_params()
        for option in options.keys() - known:
            raise BioenvError(f"there is no option {quote(option)}. {suggest(option, known)}")
        self.__dict__ = vars(type(self)(**known | options))
        return self

    def __sklearn_is_fitted__(self) -> bool:
        return self.labelled_ is not None

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import ClassifierTags, Tags, TargetTags

        return Tags("classifier", TargetTags(required=True), classifier_tags=ClassifierTags())
