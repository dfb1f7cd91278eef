"""The two grammars: exactly the five families, and the rules that people make up."""

import functools
import itertools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from bioenv.rules.families import families_of
from bioenv.rules.grammar.atoms import Atoms, atoms_for
from bioenv.rules.grammar.branching import Branching
from bioenv.rules.grammar.concepts import Choices, Chooser, Concepts, Form, at_least, choices
from bioenv.rules.grammar.examples import Examples
from bioenv.rules.grammar.lookup import Lookup
from bioenv.rules.grammar.production import Production
from bioenv.rules.grammar.prototypes import Prototypes
from bioenv.rules.grammar.tests import is_listed
from bioenv.world import World

Productions = dict[str, Production]
Weighted = list[tuple[float, Form]]

_EVERY = 10**9


@dataclass(frozen=True)
class Grammar:
    build: Callable[[World, Chooser], Productions]
    # What is left of a rule's prior if a kind covers less than its least share of spawns,
    rare_kind: float
    # and if two of its concepts look at the same attribute.
    reuse: float
    listed_kinds: int  # in a world of more kinds, its rules give only those that are labelled

    def productions(self, world: World, examples: Examples) -> tuple[Atoms, Productions]:
        atoms = atoms_for(world, examples)
        fixed = _fixed_productions(self, world)
        return atoms, fixed or self.build(world, Chooser(atoms, examples))


@functools.lru_cache(maxsize=4)
def _fixed_productions(grammar: Grammar, world: World) -> Productions | None:
    """Those of a world so small that nothing is left out, whatever the labels."""
    if not all(map(is_listed, world.attributes)) or world.n_bits > 64:
        return None
    nothing = Examples.none(world)
    chooser = Chooser(atoms_for(world, nothing), nothing)
    productions = grammar.build(world, chooser)
    return productions if chooser.is_complete else None


def _one_or_both(a: Any, b: Any) -> Any:
    return a ^ b, a & b


def _five_families(world: World, chooser: Chooser) -> Productions:
    def concepts(build: Callable[..., Any], slots: int, apart: int = 0) -> Concepts:
        return Concepts.of([(1, Form(build, chooser.tests(slots, 1, 0, 150_000, apart)))])

    test, both = concepts(lambda a: a, 1), concepts(lambda a, b: a & b, 2)
    starting = functools.partial(Branching, weight=1, later=test, listed_kinds=5)
    if world.n_kinds == 2:  # the third part of a rule has the kind of the first
        productions: Productions = {
            "list": starting(first=both),
            "conjunction": starting(first=concepts(lambda a, b, c: a & (b | c), 3, apart=1)),
            "xor": starting(first=concepts(lambda a, b: a ^ b, 2)),
        }
    else:
        productions = {
            "list": starting(first=test),
            "conjunction": starting(first=both),
            "xor": starting(first=concepts(_one_or_both, 2)),
        }
    productions |= {"single": Lookup(weight=1), "prototype": Prototypes(weight=1, breadth=300)}
    return {name: productions[name] for name in families_of(world)}


def _general(world: World, chooser: Chooser) -> Productions:
    """Short rules of many forms. The weights are rough guesses at how often people use each."""
    few_kinds = world.n_kinds <= 3
    most = 12_000 if few_kinds else 24_000 // world.n_kinds
    one, pair = chooser.tests(1, 1, 0.4, _EVERY), chooser.tests(2, 1, 0.36, 2 * most)
    triple, plain_triple = chooser.tests(3, 1, 0.2, 2 * most), chooser.tests(3, 0, 1, most // 4)
    lead_and_pair = chooser.tests(3, 0, 1, most // 2, apart=1)
    match, match_and_test = _matches(chooser, most)
    alike, bands = _likenesses(chooser.atoms)

    short: Weighted = [
        (3, Form(lambda a: a, match)),
        (6, Form(lambda a, b: a | b, pair)),
        (3, Form(lambda a, b: a ^ b, pair)),
    ]
    long: Weighted = [
        (0.5, Form(lambda a, b: a & b, match_and_test)),
        (0.5, Form(lambda a, b: a | b, match_and_test)),
        *alike,
        (4, Form(functools.partial(at_least, 2), triple)),
        (0.7, Form(lambda a, b, c: a & b & c, triple)),
        (0.7, Form(lambda a, b, c: a | b | c, plain_triple)),
        (1.2, Form(lambda a, b, c: a & (b | c), lead_and_pair)),
        (1.2, Form(lambda a, b, c: a | (b & c), lead_and_pair)),
        (1.2, Form(lambda a, b, c: (a & b) | (~a & c), chooser.tests(3, 0, 1, most, apart=2))),
        (1.2, Form(lambda a, b, c: a ^ (b & c), lead_and_pair)),
        (1.2, Form(lambda a, b, c: a ^ b ^ c, plain_triple)),
    ]
    single, both = Form(lambda a: a, one), Form(lambda a, b: a & b, pair)
    first = Concepts.of([(18, single), (14, both), *short, *long])
    later = Concepts(first.table, [70, 5, 6, 8, 3, *(w for w, _ in long if few_kinds)])
    counting: Weighted = [
        (8, Form(_one_or_both, pair, 2.6)),
        *bands,
        *(
            (3 if high == 2 else 1, Form(functools.partial(_band, low, high), plain_triple, 3.6))
            for low, high in itertools.combinations((1, 2, 3), 2)
        ),
    ]
    productions: Productions = {
        "values": Lookup(weight=8),
        "concepts": Branching(weight=60, first=first, later=later, fewer_kinds=0.1),
        "counts": Branching(weight=16, first=Concepts.of(counting), later=later),
    }
    if world.n_kinds == 2:
        del productions["counts"]
    if not world.is_table:  # whose other rows an agent may not have
        productions["prototypes"] = Prototypes(weight=11)
    return productions


def _band(low: int, high: int, *tests: Any) -> Any:
    """Many of the tests hold, or few do."""
    return at_least(high, *tests), ~at_least(low, *tests)


def _matches(chooser: Chooser, most: int) -> tuple[Choices, Choices]:
    """A match alone, and a match with a test."""
    atoms = chooser.atoms
    matches = atoms.first_match + np.arange(len(atoms.matches))
    alone = choices([matches], atoms.matches.prior)
    tests = chooser.tests(1, 1, 1, most // max(len(matches), 1))
    pairs = [np.repeat(matches, len(tests.log_prior)), np.tile(tests.atoms[0], len(matches))]
    return alone, Choices(np.array(pairs), np.add.outer(alone.log_prior, tests.log_prior).ravel())


def _likenesses(atoms: Atoms) -> tuple[Weighted, Weighted]:
    """Concepts of how many attributes an item shares with a prototype, and bands of that count."""
    likenesses = atoms.likenesses
    chances, length = likenesses.chances, len(atoms.tests)
    counts = [count for count in range(1, length + 1) if 0.04 < chances[count] < 0.95]

    def forms(weight: float, build: Callable[..., Any], *fillings: tuple[int, ...]) -> Weighted:
        slots = [[atoms.first_likeness + likenesses.index(n) for n in ns] for ns in fillings]
        each = [Form(build, choices(s, likenesses.prior), length) for s in slots]
        return [(weight / len(each), form) for form in each]

    enough = forms(1.8, lambda a: a, *((count,) for count in counts if chances[count] < 0.7))
    exactly = forms(0.3, lambda a, b: a & ~b, *itertools.pairwise(counts))
    return enough + exactly, forms(2.4, lambda a, b: (b, ~a), *itertools.combinations(counts, 2))


FIVE_FAMILIES = Grammar(_five_families, rare_kind=0.0, reuse=0.0, listed_kinds=5)
GENERAL = Grammar(_general, rare_kind=0.1, reuse=0.15, listed_kinds=3)
