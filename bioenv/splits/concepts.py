"""Rules outside the five families, after the category-learning literature.

`bayes` was designed with all of these in view.
"""

from collections.abc import Callable

import numpy as np

from bioenv.cells import CELL_WORLD
from bioenv.rules import Clause, Rule
from bioenv.rules.conditions import AtLeast, Condition, Is, Match
from bioenv.rules.families import Family, draw_tests
from bioenv.rules.rule import nearest_rule
from bioenv.world import World

Rng = np.random.Generator
Roles = list[tuple[Condition, int]]  # conditions in order, each with a role: 0, 1 or 2


def chain(n_tests: int, form: Callable[..., Roles]) -> Family:
    """Rules whose clauses `form` makes from random tests, and whose rest is role 2.

    Half the rules test sets of values, as the families do, and half test single values.
    """

    def draw(rng: Rng, world: World = CELL_WORLD) -> Rule:
        tests = draw_tests(rng, n_tests, world)
        if rng.random() < 0.5:
            tests = [Is(t.attribute, frozenset({int(rng.choice(sorted(t.values)))})) for t in tests]
        kinds = rng.permutation(world.n_kinds).tolist() * 2  # with two kinds, roles 0 and 2 are one
        return Rule(tuple(Clause(c, kinds[role]) for c, role in form(*tests)), kinds[2], world)

    return draw


def matching(form: Callable[[Condition, Condition], Roles]) -> Family:
    """Rules from one test and a match: of the two colours, or elsewhere of any two attributes."""

    def draw(rng: Rng, world: World = CELL_WORLD) -> Rule:
        if world == CELL_WORLD:
            match = Match(world.attribute("outer_color"), world.attribute("inner_color"))
        else:
            first, second = draw_tests(rng, 2, world)
            match = Match(first.attribute, second.attribute, by_place=True)
        return chain(1, lambda a: form(match, a))(rng, world)

    return draw


def counting(*tests: Condition, high: int) -> Roles:
    return [(AtLeast(high, tests), 0), (AtLeast(high - 1, tests), 1)]


def resemblance(rng: Rng, world: World = CELL_WORLD) -> Rule:
    """Close to one prototype, somewhat like it, or unlike it."""
    prototype = world.values[world.spawn(rng, 1)[0]].tolist()
    tests = [
        Is(a, frozenset({value})) for a, value in zip(world.attributes, prototype, strict=True)
    ]
    return chain(0, lambda: counting(*tests, high=int(rng.integers(2, 4))))(rng, world)


def exemplars(each: int) -> Family:
    """The kind of the nearest of several exemplars, as in Medin and Schaffer's context model."""

    def draw(rng: Rng, world: World = CELL_WORLD) -> Rule:
        count = each * world.n_kinds
        items = world.spawn(rng, count).tolist()
        return nearest_rule(items, (rng.permutation(count) % world.n_kinds).tolist(), world)

    return draw


CONCEPTS: dict[str, Family] = {
    "two of three": chain(4, lambda a, b, c, d: [(AtLeast(2, (a, b, c)), 0), (d, 1)]),
    "disjunction": chain(3, lambda a, b, c: [(a | b, 0), (c, 1)]),
    "biconditional": chain(3, lambda a, b, c: [(~(a ^ b), 0), (c, 1)]),
    "colours match": matching(lambda match, a: [(match, 0), (a, 1)]),
    "rule and exception": chain(4, lambda a, b, c, d: [(a & b & c, 2), (a, 0), (d, 1)]),
    "Shepard type III": chain(4, lambda a, b, c, d: [((a & b) | (~a & c), 0), (d, 1)]),
    "two-level tree": chain(3, lambda a, b, c: [(a & b, 0), (a, 1), (c, 0)]),
    "family resemblance": resemblance,
    "Shepard type V": chain(4, lambda a, b, c, d: [(a ^ (b & c), 0), (d, 1)]),
    "Shepard type VI": chain(4, lambda a, b, c, d: [(a ^ b ^ c, 0), (d, 1)]),
    "count of three": chain(3, lambda a, b, c: counting(a, b, c, high=2)),
    "two conjunctions": chain(4, lambda a, b, c, d: [(a & b, 0), (c & d, 1)]),
    "conditional": chain(3, lambda a, b, c: [(a, 0), (~b | c, 1)]),
    "match second": matching(lambda match, a: [(a, 0), (match, 1)]),
    "three clauses": chain(3, lambda a, b, c: [(a, 0), (b, 1), (c, 0)]),
    "two exemplars a kind": exemplars(2),
}
