"""Refusals and notes that name a place in a table."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from bioenv.errors import BioenvError, quote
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


def named_twice(name: str, title: str, row: int | None) -> BioenvError:
    return refusal(name, tr("two columns are named {name}", name=quote(title)), row)


def printable(thing: object, limit: int = 40) -> str:
    """A user's text, kept short and free of control characters."""
    return "".join(filter(str.isprintable, str(thing)[:limit]))


def listed(things: Sequence[object], most: int = 8) -> str:
    return ", ".join(map(printable, things[:most])) + (" (...)" if len(things) > most else "")


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Put the file's name before a refusal from code that does not know it."""
    try:
        yield
    except BioenvError as error:
        raise refusal(name, str(error)) from None


@contextmanager
def within_memory(name: str) -> Iterator[None]:
    try:
        yield
    except MemoryError:
        raise refusal(name, tr("too large for this computer's memory")) from None
