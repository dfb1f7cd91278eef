"""The bits of a world's items, one item at a time, for the single environments."""

import functools
from dataclasses import dataclass

import numpy as np

from bioenv.world import CHUNK_BYTES, Bits, World

_ARRAY_BYTES = 120  # what NumPy spends on a row beside its bits


@dataclass(frozen=True)
class _EncodedOnDemand:
    world: World

    def __getitem__(self, item: int) -> Bits:
        """As `World.bits_of`, which for one row of a very large world takes five times as long."""
        values, bits = self.world.values[item], np.zeros(self.world.n_bits, np.int8)
        bits[(self.world.first_bit + values)[values >= 0]] = 1
        return bits


@functools.lru_cache(maxsize=4)
def _listed(world: World) -> list[Bits]:
    return list(world.bits)


def rows_of(world: World) -> list[Bits] | Bits | _EncodedOnDemand:
    """Rows by id: a list, which is quicker to index than an array, unless the world is large."""
    if world.size * (world.n_bits + _ARRAY_BYTES) <= CHUNK_BYTES:
        return _listed(world)
    return world.bits if world.size * world.n_bits <= CHUNK_BYTES else _EncodedOnDemand(world)
