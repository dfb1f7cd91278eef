"""A rule gives each item of a world its kind."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from bioenv.cells import CELL_WORLD
from bioenv.errors import BioenvError, quote
from bioenv.language import tr
from bioenv.rules.conditions import Condition, Nearest
from bioenv.rules.names import quoted
from bioenv.world import Floats, Ints, World, frozen


class Clause(NamedTuple):
    condition: Condition
    kind: int


@dataclass(frozen=True)
class Rule:
    """The first clause whose condition holds gives the kind. `str(rule)` parses back to it."""

    clauses: tuple[Clause, ...] = ()
    otherwise: int | None = None  # not needed where the clauses cover every item
    world: World = field(default=CELL_WORLD, repr=False)

    @cached_property
    def kinds(self) -> Ints:
        """The kind of each item, by id."""
        kinds = np.full(self.world.size, -1 if self.otherwise is None else self.otherwise, np.int8)
        for condition, kind in reversed(self.clauses):
            kinds[condition.mask(self.world)] = kind
        if kinds.min(initial=0) < 0:
            values = zip(self.world.attributes, self.world.values[kinds.argmin()], strict=True)
            raise BioenvError(
                tr(
                    "no clause gives a kind to the cell {cell}. "
                    "End the rule with a clause such as 'otherwise {kind}'.",
                    cell=f"({', '.join(attribute.say(value) for attribute, value in values)})",
                    kind=self._say(0),
                )
            )
        return frozen(kinds)

    @property
    def shares(self) -> Floats:
        """The share of spawns that each kind has."""
        return np.bincount(self.kinds, self.world.share, self.world.n_kinds).astype(float)

    def classify(self, X: ArrayLike) -> Ints:
        """The kinds of items given as rows of bits."""
        if self.world is CELL_WORLD:  # it holds every combination, so a look-up is enough
            return self.kinds[self.world.ids_of(X)].astype(np.intp)
        rows = self.world.with_rows(self.world.decode(self.world.as_bits(X)))
        return replace(self, world=rows).kinds.astype(np.intp)

    def dead_clauses(self) -> list[int]:
        """The places of the clauses that decide no item that spawns. `otherwise` counts as last."""
        undecided, dead = self.world.share > 0, []
        for place, (condition, _) in enumerate(self.clauses):
            holds = condition.mask(self.world)
            if not (holds & undecided).any():
                dead.append(place)
            undecided &= ~holds
        if self.otherwise is not None and not undecided.any():
            dead.append(len(self.clauses))
        return dead

    def __str__(self) -> str:
        names = [quoted(kind) for kind in self.world.kinds]
        texts = [f"{condition} -> {names[kind]}" for condition, kind in self.clauses]
        if self.otherwise is not None:
            texts.append(f"else {names[self.otherwise]}")
        return "; ".join(texts)

    def _say(self, kind: int) -> str:
        name = self.world.kinds[kind]
        return self.world.say(name) if self.world.translated else quoted(name)

    def sentences(self) -> list[str]:
        """One for each clause, and one for `otherwise`, in the player's language."""
        texts = []
        for place, (condition, kind) in enumerate(self.clauses):
            fields = {"kind": self._say(kind), "condition": condition.in_words()}
            if place == 0:
                texts.append(tr("{kind} if {condition}.", **fields))
            else:
                texts.append(tr("Otherwise {kind} if {condition}.", **fields))
        if self.otherwise is not None:
            last = self._say(self.otherwise)
            texts.append(
                tr("Otherwise {kind}.", kind=last) if texts else tr("{kind}, always.", kind=last)
            )
        return texts

    def in_words(self) -> str:
        return " ".join(self.sentences())


class ClassColumn(Rule):
    """A table's truth. It has no clauses: each row's kind stands in a column."""

    @property
    def kinds(self) -> Ints:
        if self.world.truth is None:
            raise BioenvError(
                f"the world {self.world.name} has no class column, so it needs a rule"
            )
        return self.world.truth

    def classify(self, X: ArrayLike) -> Ints:
        """The kind of the first row that equals each of `X`."""
        return self.kinds[self.world.ids_of(X)].astype(np.intp)

    def __str__(self) -> str:
        return f"the column {quote(self.world.kind_column)}"

    def sentences(self) -> list[str]:
        return [tr("The column {name} gives the kind.", name=quote(self.world.kind_column))]


def nearest_rule(
    prototypes: Sequence[int], kinds: Sequence[int], world: World = CELL_WORLD
) -> Rule:
    """Each item has the kind of the nearest prototype, and of the earlier one in a tie."""
    among = tuple(map(tuple, world.values[list(prototypes)].tolist()))
    conditions = (Nearest(world.attributes, prototype, among) for prototype in among)
    pairs = zip(conditions, kinds, strict=True)
    return Rule(tuple(Clause(condition, int(kind)) for condition, kind in pairs), None, world)
