"""How a rule mutates: a strain appears, which gives one kind to all cells that pass one test."""

import functools
import itertools
from dataclasses import dataclass

import numpy as np

from bioenv.errors import BioenvError, quote
from bioenv.rules import ClassColumn, Clause, Rule
from bioenv.rules.conditions import Mask
from bioenv.rules.families import draw_tests, subset_test
from bioenv.world import Ints, World, frozen

# The share of spawns whose kind a mutation changes. Every rule for the cells has strains in this
# range: it is wider than the fifth of spawns that one more outer shape adds to a test.
LEAST_CHANGE, MOST_CHANGE = 0.25, 0.5
MAX_STRAINS = 256
_KINDS_HELD = 2**23  # variants times items, so a very large world gets fewer strains


@dataclass(frozen=True, eq=False)
class Variants:
    """A rule, which is variant 0, and that rule with each of its strains in front."""

    origin: Rule
    strains: tuple[Clause | None, ...]
    kinds: Ints  # (variants, items)
    successors: Ints  # (variants, variants): each row starts with those one mutation away
    n_successors: Ints

    def rule(self, variant: int) -> Rule:
        strain, origin = self.strains[variant], self.origin
        if strain is None:
            return origin
        return Rule((strain, *origin.clauses), origin.otherwise, origin.world)

    def mutate(self, variant: int, rng: np.random.Generator) -> int:
        """A random one of the variant's successors."""
        return int(self.successors[variant, rng.integers(self.n_successors[variant])])


@functools.lru_cache(maxsize=128)
def variants_of(origin: Rule) -> Variants:
    if isinstance(origin, ClassColumn):
        raise BioenvError("a table's class column cannot mutate: give BodyDrift-v0 a rule as well")
    world, strains, rows = origin.world, [], [origin.kinds]
    for strain in _strains_of(world):
        kinds = np.where(strain.condition.mask(world), strain.kind, origin.kinds)
        if _is_a_mutation(np.count_nonzero((kinds == origin.kinds)[world.tickets]), world):
            strains.append(strain)
            rows.append(kinds)
        if len(rows) * world.size > _KINDS_HELD:
            break
    if not strains:
        raise BioenvError(
            f"the rule {quote(str(origin))} cannot mutate: no test changes the kind of "
            f"{LEAST_CHANGE:.0%} to {MOST_CHANGE:.0%} of this world's items"
        )
    table = np.array(rows)
    of_spawns = table[:, world.tickets]
    has_kind = ((of_spawns == kind).astype(np.float32) for kind in range(world.n_kinds))
    apart = _is_a_mutation(sum(has @ has.T for has in has_kind), world)
    return Variants(
        origin,
        strains=(None, *strains),
        kinds=frozen(table),
        successors=np.argsort(~apart, axis=1, kind="stable").astype(np.uint16),
        n_successors=apart.sum(axis=1),
    )


def _is_a_mutation(unchanged: object, world: World) -> Mask:
    """Whether two rules that agree on so many spawn tickets differ by enough, and not by more."""
    change = 1 - np.asarray(unchanged, float) / len(world.tickets)
    return (change >= LEAST_CHANGE) & (change <= MOST_CHANGE)


@functools.lru_cache(maxsize=8)
def _strains_of(world: World) -> list[Clause]:
    """Every test with every kind or, where there are too many of those, a random choice."""
    if sum(2**size - 2 for size in world.sizes) * world.n_kinds <= MAX_STRAINS:
        tests = [
            subset_test(attribute, subset)
            for attribute in world.attributes
            for subset in range(1, 2 ** len(attribute.values) - 1)
        ]
        return [Clause(*pair) for pair in itertools.product(tests, range(world.n_kinds))]
    rng = np.random.default_rng(0)
    kinds = rng.integers(world.n_kinds, size=MAX_STRAINS).tolist()
    return list(dict.fromkeys(Clause(draw_tests(rng, 1, world)[0], kind) for kind in kinds))
