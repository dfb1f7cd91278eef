"""A fixed list of a split's rules, from which episodes draw."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from bioenv.cells import CELL_WORLD
from bioenv.errors import BioenvError, check_number
from bioenv.rules import ClassColumn, Rule
from bioenv.splits import SPLITS, check_split, draw_from, families_in
from bioenv.words import name_index
from bioenv.world import Ints, World

N_RULES, MAX_RULES = 2000, 50_000
_MAX_KINDS_HELD = 2**28  # rules times items, which is the pool's size in bytes


@dataclass(frozen=True)
class RulePool:
    """The first `size` rules of a split. The families take turns, and a rule may recur.

    With no families, the one rule is a table's class column.
    """

    split: str | None
    size: int
    families: tuple[str, ...]
    world: World = CELL_WORLD
    _drawn: dict[int, Rule] = field(default_factory=dict, compare=False, repr=False)

    def rule(self, index: int) -> Rule:
        if index not in self._drawn:
            self._drawn[index] = self._draw(index)
        return self._drawn[index]

    def kinds(self) -> Ints:
        """(rules, items): the kind that each rule gives each item."""
        return np.array([self.rule(index).kinds for index in range(self.size)])

    def _draw(self, index: int) -> Rule:
        if not self.families:
            return ClassColumn(world=self.world)
        turn, place = divmod(index, len(self.families))
        family = self.families[place]
        rng = np.random.default_rng([(*SPLITS, None).index(self.split), turn, *family.encode()])
        return draw_from(self.split, family, rng, self.world)[0]

    def __reduce__(self) -> tuple[object, ...]:
        return _shared_pool, (self.split, self.size, self.families, self.world)


@functools.lru_cache(maxsize=8)
def _shared_pool(split: str | None, size: int, families: tuple[str, ...], world: World) -> RulePool:
    """Environments with the same options draw each rule only once between them."""
    return RulePool(split, size, families, world)


def rule_pool(
    split: str | None,
    n_rules: int | None = None,
    families: str | Sequence[str] | None = None,
    world: World = CELL_WORLD,
) -> RulePool:
    """The pool that these options describe. A very large world gets fewer rules."""
    check_split(split)
    if n_rules is None:  # a rule takes time to draw in proportion to the square of its kinds
        n_rules = min(N_RULES, max(25, N_RULES * 9 // world.n_kinds**2))
    check_number("n_rules", n_rules, 1, MAX_RULES, whole=True)
    if world.truth is not None and families is None:
        return RulePool(split, 1, (), world)
    known = families_in(split, world)
    names = known if families is None else [families] if isinstance(families, str) else families
    if not names:
        raise BioenvError(f"families must name at least one of {', '.join(known)}")
    chosen = tuple(known[name_index(str(name), known, "rule family")] for name in names)
    return _shared_pool(split, min(int(n_rules), _MAX_KINDS_HELD // world.size), chosen, world)
