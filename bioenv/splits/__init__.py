"""The splits: rules to train on, to tune on and to test on, and concepts outside the families.

The outside concepts are drawn from the part of all rules that is kept for testing. So whoever
trains on `train` and tunes on `validation` has met none of them, whatever made their rules.
"""

import functools
from contextlib import suppress

import numpy as np

from bioenv.cells import CELL_WORLD
from bioenv.errors import BioenvError, quote, suggest
from bioenv.rules import Rule, family_rule
from bioenv.rules.families import MAX_DRAWS, draw_rule, families_of
from bioenv.splits.concepts import CONCEPTS
from bioenv.splits.division import PARTS, families_with_rules_in, split_of, split_of_kinds
from bioenv.world import World

__all__ = ["SPLITS", "check_split", "draw_from", "families_in", "split_of", "split_of_kinds"]

SPLITS = (*PARTS, "outside")


def check_split(split: str | None) -> None:
    """None stands for all the families' rules, undivided."""
    if split is not None and split not in SPLITS:
        raise BioenvError(f"unknown split {quote(split)}. {suggest(str(split), SPLITS)}")


def families_in(split: str | None, world: World = CELL_WORLD) -> tuple[str, ...]:
    """The families, or the outside concepts, that have rules in this split of this world."""
    check_split(split)
    if split is None:
        return families_of(world)
    names = _concepts_of(world) if split == "outside" else families_with_rules_in(split, world)
    if not names:
        raise BioenvError(
            f"the {split} split of the world {world.name} is empty. "
            + (
                "The outside concepts need two or three kinds, and several attributes."
                if split == "outside"
                else "The world has too few rules to divide: give it more attributes, or a rule."
            )
        )
    return names


def draw_from(
    split: str | None, family: str, rng: np.random.Generator, world: World = CELL_WORLD
) -> tuple[Rule, str]:
    """A rule of this family in this split, and its name, FAMILY:SEED."""
    for _ in range(MAX_DRAWS):
        seed = int(rng.integers(10**9))
        if split == "outside":
            rule = draw_rule(CONCEPTS[family], np.random.default_rng(seed), world)
        else:
            rule = family_rule(family, seed, world)
        if split is None or split_of(rule) == ("test" if split == "outside" else split):
            return rule, f"{family}:{seed}"
    raise BioenvError(f"the {split} split of the world {world.name} has no {family} rule")


@functools.lru_cache(maxsize=8)
def _concepts_of(world: World) -> tuple[str, ...]:
    """The outside concepts whose rules are easily found in this world."""
    if world == CELL_WORLD:
        return tuple(CONCEPTS)
    names = []
    for name, concept in CONCEPTS.items() if world.n_kinds <= 3 else ():
        rng = np.random.default_rng(0)
        with suppress(BioenvError):
            if any(split_of(draw_rule(concept, rng, world, 50)) == "test" for _ in range(50)):
                names.append(name)
    return tuple(names)
