"""A world's items in bulk, for `sample_tasks` and the vector environments."""

import functools

import numpy as np

from bioenv.sampling import kernels
from bioenv.world import CHUNK_BYTES, Bits, Ints, World

ID = np.dtype(np.uint32)  # of items and rules, in the kernels


def new_stream(rng: np.random.Generator) -> int:
    """A place to start in the kernels' random numbers."""
    return int(rng.bit_generator.random_raw()) >> 2


class Population:
    """A world in the form that the kernels read. A wide one is encoded as it is needed."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.tickets = world.tickets.astype(ID)
        self.is_wide = world.n_bits > kernels.NARROW
        self.padded = np.zeros((0 if self.is_wide else world.size, kernels.NARROW), np.int8)
        if not self.is_wide:
            for ids in world.chunks():
                self.padded[ids, : world.n_bits] = world.bits_of(ids)

    def write_bits(self, cells: Ints, bits: Bits) -> None:
        world, cells, bits = self.world, cells.ravel(), bits.reshape(-1, self.world.n_bits)
        if not self.is_wide:
            kernels.write_bits(cells, self.padded, bits)
        elif world.size * world.n_bits <= CHUNK_BYTES:
            world.bits.take(cells, axis=0, out=bits, mode="clip")  # the default mode copies twice
        else:
            kernels.encode(cells, world.values, world.first_bit, bits)

    def bits_of(self, cells: Ints) -> Bits:
        bits = np.empty((*cells.shape, self.world.n_bits), np.int8)
        self.write_bits(cells, bits)
        return bits


population_of = functools.lru_cache(maxsize=4)(Population)
