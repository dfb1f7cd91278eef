"""Tables as people save them, and the worlds that they hold."""

from bioenv.tables.population import encode_rows, make_world
from bioenv.tables.sources import Source
from bioenv.tables.worlds import EXAMPLES, KindColumnError, read_world

__all__ = ["EXAMPLES", "KindColumnError", "Source", "encode_rows", "make_world", "read_world"]
