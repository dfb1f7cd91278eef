"""The bits of a world's items, one item at a time, for the single environments."""

import functools

from bioenv.world import CHUNK_BYTES, Bits, World

_ARRAY_BYTES = 200  # what NumPy and the dictionary spend on a row beside its bits


class Rows(dict[int, Bits]):
    """Rows by id. Each is encoded when it is first needed, and kept while there is room."""

    def __init__(self, world: World) -> None:
        self.world = world

    def __missing__(self, item: int) -> Bits:
        row = self.world.bits_of(item)
        if len(self) * (len(row) + _ARRAY_BYTES) < CHUNK_BYTES:
            self[item] = row
        return row

    def __reduce__(self) -> tuple[object, ...]:
        return rows_of, (self.world,)


@functools.lru_cache(maxsize=4)
def rows_of(world: World) -> Rows:
    return Rows(world)
