"""The five families of generated rules, for any world."""

import functools
from collections.abc import Callable
from contextlib import suppress

import numpy as np

from bioenv.cells import CELL_WORLD
from bioenv.errors import BioenvError, check_number, quote, suggest
from bioenv.language import tr
from bioenv.rules.conditions import Condition, Is
from bioenv.rules.rule import Clause, Rule, nearest_rule
from bioenv.words import find_name
from bioenv.world import Attribute, World

MAX_DRAWS = 2000


def min_share(world: World) -> float:
    """Of spawns, for every kind: 12% with three kinds. Exactly that passes despite rounding."""
    return 0.36 / world.n_kinds - 1e-9


def subset_test(attribute: Attribute, subset: int) -> Is:
    """The test for the values whose bits are set in `subset`."""
    return Is(attribute, frozenset(v for v in range(len(attribute.values)) if subset >> v & 1))


def draw_tests(rng: np.random.Generator, count: int, world: World = CELL_WORLD) -> list[Is]:
    """Tests on different attributes, each for a non-empty proper subset of the values."""
    varied = [attribute for attribute in world.attributes if len(attribute.values) > 1]
    if len(varied) < count:
        raise BioenvError(f"this family needs {count} attributes, and the world has {len(varied)}")
    return [_draw_test(rng, varied[index]) for index in rng.permutation(len(varied))[:count]]


def _draw_test(rng: np.random.Generator, attribute: Attribute) -> Is:
    size = len(attribute.values)
    if size < 63:
        return subset_test(attribute, int(rng.integers(1, 2**size - 1)))
    return Is(attribute, frozenset(rng.permutation(size)[: size // 2].tolist()))


def _two_clauses(a: Condition, b: Condition, rng: np.random.Generator, world: World) -> Rule:
    """If `a`; else if `b`; else. Two kinds share the three parts, and more kinds divide them."""
    first, second, *rest = rng.permutation(world.n_kinds).tolist()
    if not rest:
        return Rule((Clause(a, first), Clause(b, second)), first, world)
    rule = Rule((Clause(a, first), Clause(b, second)), rest[0], world)
    for kind in rest[1:]:
        rule = _divide_largest(rule, kind, rng)
    return rule


def _divide_largest(rule: Rule, new_kind: int, rng: np.random.Generator) -> Rule:
    """Give about half of the commonest kind to `new_kind`, by one more test."""
    world, largest = rule.world, int(rule.shares.argmax())
    members = (rule.kinds == largest) * world.share
    tests = [draw_tests(rng, 1, world)[0] for _ in range(8)]
    test = min(tests, key=lambda t: round(abs(members[t.mask(world)].sum() - members.sum() / 2), 9))
    clauses = list(rule.clauses)
    place = next((p for p, clause in enumerate(clauses) if clause.kind == largest), None)
    if place is None:
        clauses.append(Clause(test, new_kind))
    else:
        clauses.insert(place, Clause(clauses[place].condition & test, new_kind))
    return Rule(tuple(clauses), rule.otherwise, world)


def _single(rng: np.random.Generator, world: World = CELL_WORLD) -> Rule:
    if max(world.sizes) < world.n_kinds:
        raise BioenvError(f"this family needs an attribute with {world.n_kinds} values")
    attribute, last = world.attributes[rng.integers(len(world.attributes))], world.n_kinds - 1
    if world.n_kinds <= 3:
        kinds = rng.integers(world.n_kinds, size=len(attribute.values))
    else:  # independent draws would rarely show every kind
        kinds = rng.permutation(world.n_kinds)[rng.permutation(len(attribute.values)) % (last + 1)]
    groups = (frozenset(np.flatnonzero(kinds == kind).tolist()) for kind in range(last))
    return Rule(tuple(Clause(Is(attribute, g), kind) for kind, g in enumerate(groups)), last, world)


def _list(rng: np.random.Generator, world: World = CELL_WORLD) -> Rule:
    a, b = draw_tests(rng, 2, world)
    return _two_clauses(a, b, rng, world)


def _conjunction(rng: np.random.Generator, world: World = CELL_WORLD) -> Rule:
    a, b, c = draw_tests(rng, 3, world)
    return _two_clauses(a & b, c, rng, world)


def _xor(rng: np.random.Generator, world: World = CELL_WORLD) -> Rule:
    a, b = draw_tests(rng, 2, world)
    if world.n_kinds == 2:
        first, second = rng.permutation(2).tolist()
        return Rule((Clause(a ^ b, first),), second, world)
    return _two_clauses(a ^ b, a & b, rng, world)


def _prototype(rng: np.random.Generator, world: World = CELL_WORLD) -> Rule:
    prototypes = world.spawn(rng, world.n_kinds).tolist()
    return nearest_rule(prototypes, rng.permutation(world.n_kinds).tolist(), world)


Family = Callable[..., Rule]  # takes a random generator, and `world` unless it is only for cells

# A family's place here seeds its rules, so a new one goes last.
FAMILIES: dict[str, Family] = {
    "single": _single,
    "list": _list,
    "conjunction": _conjunction,
    "xor": _xor,
    "prototype": _prototype,
}


def draw_rule(
    family: Family, rng: np.random.Generator, world: World = CELL_WORLD, draws: int = MAX_DRAWS
) -> Rule:
    """The first of the family's rules in which every kind covers its `min_share` of spawns."""
    least = min_share(world)
    for _ in range(draws):
        rule = family(rng) if world is CELL_WORLD else family(rng, world=world)
        if rule.shares.min() >= least:
            return rule
    raise BioenvError(f"no rule of this family gives every kind {least:.1%} of the world's items")


def family_rule(family: str, seed: int, world: World = CELL_WORLD) -> Rule:
    """The rule that `FAMILY:SEED` names."""
    check_number("a rule's seed", seed, 0, whole=True)
    names = tuple(FAMILIES)
    place = find_name(family, names)
    if place is None:
        problem = tr("unknown rule family {word}.", word=quote(family))
        raise BioenvError(f"{problem} {suggest(family, names)}")
    return draw_rule(FAMILIES[names[place]], np.random.default_rng([place, seed]), world)


@functools.lru_cache(maxsize=8)
def families_of(world: World) -> tuple[str, ...]:
    """The families whose rules are easily found in this world."""
    if world is CELL_WORLD:
        return tuple(FAMILIES)
    names = []
    for name, family in FAMILIES.items():
        with suppress(BioenvError):
            rng = np.random.default_rng(0)
            for _ in range(3):
                draw_rule(family, rng, world, MAX_DRAWS // 40)
            names.append(name)
    if not names:
        raise BioenvError(f"the world {world.name} has too few items or attributes for its kinds")
    return tuple(names)
