"""The `bayes` agent: it weighs every explanation of the labels by how short it is and how well it
fits, and lets them all vote."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from numpy.typing import ArrayLike

from bioenv.errors import BioenvError, check_number, quote
from bioenv.learning.insight import RulesView
from bioenv.rules.grammar.examples import Examples
from bioenv.world import Ints, Payoffs, as_payoffs

from .believer import Believer

if TYPE_CHECKING:
    from .mixture import Mixture


@dataclass(kw_only=True, eq=False)
class Bayes(Believer["Mixture"]):
    """`print(agent)` states the likeliest rules."""

    # "kind": the action for the likeliest kind. "payoff": the one that earns most on average.
    # By default it goes by payoff only while it learns from the feedback of a life.
    act_on: str | None = None
    payoffs: Payoffs | None = None  # if not the world's
    samples: int = 1200  # rules drawn from the grammar's posterior

    def __post_init__(self) -> None:
        super().__post_init__()
        check_number("samples", self.samples, 100, 100_000, whole=True)
        if self.act_on not in (None, "kind", "payoff"):
            raise BioenvError(f"act_on must be kind or payoff, not {quote(self.act_on)}")
        payoffs = self.world.payoffs if self.payoffs is None else self.payoffs
        self._payoffs = as_payoffs(payoffs, self.world.n_kinds)

    def _infer(self, examples: Examples) -> Mixture:
        from .mixture import Mixture  # loads Numba

        return Mixture(self.world, examples, self.samples)

    @property
    def belief_(self) -> dict[str, float]:
        """The probability of each sort of explanation."""
        if self.labelled_ is None and self._life is None:
            raise AttributeError("bayes has no belief before it has learnt: call fit first")
        return self._belief().sorts

    def act(self, X: ArrayLike) -> Ints:
        if self.act_on == "payoff" or (self.act_on is None and self._life):
            return self._best_actions(X, self._payoffs)
        return self.predict(X)

    def explain(self, count: int = 5) -> RulesView:
        """The likeliest rules, and any other sort of explanation that is likelier than they."""
        self._require_fit()
        return RulesView(tuple(self._belief().in_words(count)))

    def __str__(self) -> str:
        return repr(self) if self.labelled_ is None else str(self.explain())
