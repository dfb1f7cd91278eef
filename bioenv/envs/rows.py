"""The bits of a world's items, one item at a time, for the single environments."""

import functools
from dataclasses import dataclass

from bioenv.world import CHUNK_BYTES, Bits, World

_ARRAY_BYTES = 120  # what NumPy spends on a row beside its bits


@dataclass(frozen=True)
class _EncodedOnDemand:
    world: World

    def __getitem__(self, item: int) -> Bits:
        return self.world.bits_of(item)


@functools.lru_cache(maxsize=4)
def _listed(world: World) -> list[Bits]:
    return list(world.bits)


def rows_of(world: World) -> list[Bits] | _EncodedOnDemand:
    """Rows by id: a list, which is quicker to index than an array, unless the world is large."""
    is_small = world.size * (world.n_bits + _ARRAY_BYTES) <= CHUNK_BYTES
    return _listed(world) if is_small else _EncodedOnDemand(world)
