"""Refusals and notes that name a place in a table."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from bioenv.errors import BioenvError
from bioenv.language import tr


def refusal(
    name: str, cause: str, row: int | None = None, column: str | None = None
) -> BioenvError:
    if row is None:
        return BioenvError(f"{name}: {cause}")
    if column is None:
        place = tr("{file}, row {row}", file=name, row=row)
    else:
        place = tr("{file}, row {row}, column {column}", file=name, row=row, column=column)
    return BioenvError(f"{place}: {cause}")


def printable(thing: object, limit: int = 40) -> str:
    """A user's text, kept short and free of control characters."""
    return "".join(filter(str.isprintable, str(thing)[:limit]))


def listed(things: Sequence[object], most: int = 8) -> str:
    return ", ".join(map(printable, things[:most])) + (" (...)" if len(things) > most else "")


@contextmanager
def within_memory(name: str) -> Iterator[None]:
    try:
        yield
    except MemoryError:
        raise refusal(name, tr("too large for this computer's memory")) from None
