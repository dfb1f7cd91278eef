"""What an agent has seen in one life, and its belief that the rule has changed meanwhile.

A change usually puts one new clause, "if this test then that kind", in front of the rule, in place
of any earlier one. Now and then it replaces the whole rule. A hidden Markov model follows which is
the case, and the rule itself is learnt from the cells that no such clause has touched.
"""

import numpy as np

from bioenv.rules.conditions import Mask
from bioenv.rules.grammar.atoms import atoms_for
from bioenv.rules.grammar.examples import Examples
from bioenv.world import Floats, Ints, World

_MOST_SURPRISE = 0.25  # new inference waits until the doubts about new cells add up to this
_MOST_CLAUSES = 1024
_HINDSIGHT = 24  # cells, over which a belief about the past is still revised
_UNCHANGED, _NEW_RULE = 0, 1  # the other states are the clauses
_SLIP = 0.003


class Life:
    def __init__(self, world: World, labels: Examples, change: float) -> None:
        self._world, self._labels = world, labels
        self._changes = Changes(world, labels, change) if change else None
        self._values: list[Ints] = []
        self._possible: list[Mask] = []
        self._is_trusted = np.zeros(0, bool)
        self._surprise = 0.0
        self.examples = labels  # as at the last inference

    def note(self, values: Ints, possible: Mask, forecast: Floats) -> bool:
        """Record one cell, and say whether it is time to infer the rule again."""
        self._values.append(values[0])
        self._possible.append(possible)
        was_trusted, self._is_trusted = self._is_trusted, np.append(self._is_trusted, True)
        if self._changes:
            self._changes.note(values, possible, forecast)
            recent = self._changes.untouched()
            self._is_trusted[-len(recent) :] = recent
            if since := self._changes.start_afresh():
                self._labels = Examples.none(self._world)
                self._is_trusted = np.arange(len(self._values))[::-1] < since
        self._surprise += self._is_trusted[-1] * (1 - forecast[possible].sum())
        if self._surprise < _MOST_SURPRISE and (was_trusted == self._is_trusted[:-1]).all():
            return False
        self._surprise = 0.0
        seen = Examples(np.array(self._values), np.transpose(self._possible))
        self.examples = self._labels.joined(
            seen.take(np.flatnonzero(self._is_trusted)), self._world
        )
        return True

    def amend(self, values: Ints, forecast: Floats) -> Floats:
        return self._changes.amend(values, forecast) if self._changes else forecast


class Changes:
    def __init__(self, world: World, labels: Examples, chance: float) -> None:
        self._atoms, self._chance, self._n_kinds = atoms_for(world, labels), chance, world.n_kinds
        prior = self._atoms.any_set + 0.1 * self._atoms.plain
        likeliest = np.argsort(-prior.round(12), kind="stable")[: _MOST_CLAUSES // world.n_kinds]
        self._tests = np.sort(likeliest)
        clauses = np.tile(prior[self._tests], world.n_kinds)  # by kind, then by test
        self._after_change = np.concatenate([[0.03, 0.07], 0.9 * clauses / clauses.sum()])
        self._restart()

    def _restart(self) -> None:
        self._belief = np.zeros(len(self._after_change))  # about the next cell
        self._belief[_UNCHANGED] = 1
        # For each recent cell: the belief before it, its likelihood, and the states that touch it.
        self._recent: list[tuple[Floats, Floats, Mask]] = []
        self._new_rule = np.zeros(0)

    def note(self, values: Ints, possible: Mask, forecast: Floats) -> None:
        holds = self._atoms.holds(values, self._tests)[:, 0]
        by_rule = forecast[possible].sum()
        by_clause = np.where(holds, possible[:, None], by_rule).ravel()
        likelihood = np.concatenate([[by_rule, possible.mean()], by_clause]) + _SLIP
        touches = np.concatenate([[False, True], np.tile(holds, self._n_kinds)])
        self._recent = [*self._recent[-_HINDSIGHT:], (self._belief, likelihood, touches)]
        now = self._belief * likelihood
        self._belief = (1 - self._chance) * now / now.sum() + self._chance * self._after_change

    def untouched(self) -> Mask:
        """For each recent cell, whether with hindsight it still showed the rule itself."""
        later, touched, new_rule = np.ones(len(self._belief)), [], []
        for before, likelihood, touches in reversed(self._recent):
            later = later * likelihood
            then = before * later
            total = then.sum()
            touched.append(then[touches].sum() / total)
            new_rule.append(then[_NEW_RULE] / total)
            later = (1 - self._chance) * later + self._chance * (self._after_change * later).sum()
        self._new_rule = np.array(new_rule)
        return np.array(touched[::-1]) < 0.5

    def start_afresh(self) -> int:
        """If the whole rule has surely changed: forget the clauses, and say how many cells ago."""
        if self._new_rule[0] < 0.9:
            return 0
        since = int(np.count_nonzero(self._new_rule > 0.5))
        self._restart()
        return since

    def amend(self, values: Ints, forecast: Floats) -> Floats:
        holds = self._atoms.holds(values, self._tests)
        by_change = np.einsum("kt,tr->rk", self._belief[2:].reshape(self._n_kinds, -1), holds)
        by_change += self._belief[_NEW_RULE] / self._n_kinds
        return (by_change + (1 - by_change.sum(axis=1, keepdims=True)) * forecast).round(9)
