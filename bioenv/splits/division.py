"""Which split a rule is in. Only how it divides the items counts, not what the parts are called.

Each item has a random key. The sums of the keys of each kind are hashed in a way that ignores their
order. Published scores and trained weights rest on this hash, so it must never change.
"""

import functools
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bioenv.cells import CELL_WORLD
from bioenv.rules import FAMILIES, Rule, family_rule
from bioenv.rules.families import families_of
from bioenv.world import Floats, Ints, World, frozen

Hashes = NDArray[np.uint64]

PARTS = ("train", "validation", "test")
_PART_OF_TWENTIETH = np.repeat(range(len(PARTS)), (12, 3, 5))
_CELL_SALT = 9  # with it, the 57 divisions of `single` fall close to those proportions
_N_SALTS, _N_SAMPLES = 64, 16


def scramble(x: Any) -> Any:
    """The mixing function of the SplitMix64 generator, for unsigned 64-bit integers."""
    x = x * np.uint64(0x9E3779B97F4A7C15)
    x = (x ^ (x >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    x = (x ^ (x >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return x ^ (x >> np.uint64(31))


@functools.lru_cache(maxsize=8)
def item_keys(world: World) -> Floats:
    """24 bits each, so that their sums are exact. An item that never spawns has the key 0."""
    keys = np.zeros(world.size)
    places = np.arange(1, len(world.spawnable) + 1, dtype=np.uint64)
    keys[world.spawnable] = scramble(places) >> np.uint64(40)
    return frozen(keys)


def parts_of(key_sums: Floats, world: World) -> Ints:
    """The place in `PARTS` of each rule, given its sums of keys by kind along the last axis."""
    return _parts(key_sums, _survey(world)[0])


def split_of_kinds(kinds: Ints, world: World = CELL_WORLD) -> str:
    return PARTS[parts_of(_key_sums(kinds, world)[None], world)[0]]


def split_of(rule: Rule) -> str:
    """Whether the rule is for training, validation or testing."""
    return split_of_kinds(rule.kinds, rule.world)


def families_with_rules_in(part: str, world: World) -> tuple[str, ...]:
    """All of the world's families, unless one has hardly three different rules there."""
    return _survey(world)[1][part]


def _key_sums(kinds: Ints, world: World) -> Floats:
    return np.bincount(kinds, item_keys(world), world.n_kinds).astype(float, copy=False)


def _parts(key_sums: Floats, salt: int) -> Ints:
    hashes: Hashes = scramble(key_sums.astype(np.uint64)).sum(axis=-1) + np.uint64(salt)
    return _PART_OF_TWENTIETH[(scramble(hashes) % np.uint64(20)).astype(np.intp)]


@functools.lru_cache(maxsize=8)
def _survey(world: World) -> tuple[int, dict[str, tuple[str, ...]]]:
    """The first salt that gives the most families a rule in every part, and those families."""
    if world == CELL_WORLD:
        return _CELL_SALT, dict.fromkeys(PARTS, tuple(FAMILIES))
    families = families_of(world)
    samples = [[family_rule(name, seed, world) for seed in range(_N_SAMPLES)] for name in families]
    sums = np.array([[_key_sums(rule.kinds, world) for rule in rules] for rules in samples])
    parts = np.array([_parts(sums, salt) for salt in range(_N_SALTS)])
    found = (parts[..., None] == np.arange(len(PARTS))).any(axis=2)  # by salt, family and part
    salt = int(found.sum(axis=(1, 2)).argmax())
    return salt, {
        part: tuple(name for name, has in zip(families, column, strict=True) if has)
        for part, column in zip(PARTS, found[salt].T, strict=True)
    }
