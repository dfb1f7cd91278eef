"""The errors that every part of the library gives in the same words."""

import os

from bioenv.errors import BioenvError
from bioenv.files import PathLike, read_bytes

SCOPE = (
    "agents.pybrain covers PyBrain's feed-forward networks, supervised trainers, data sets and "
    "tables of action values, but not recurrent networks or optimisers. For those, see "
    '"Running PyBrain itself" in docs/pybrain.md.'
)


class UnsupportedError(BioenvError, NotImplementedError):
    """A script uses a part of PyBrain that this library leaves out."""


class MissingFileError(BioenvError, FileNotFoundError):
    """Scripts catch it as an IOError, and then train a new network."""

    def __str__(self) -> str:
        return str(self.args[0])


def read_file(path: PathLike, limit: int) -> bytes:
    try:
        return read_bytes(path, limit)
    except MemoryError:
        raise BioenvError(f"{path}: too large for the memory that is free") from None
    except BioenvError as error:
        if not isinstance(error.__cause__, FileNotFoundError):
            raise
        missing = MissingFileError(str(error))
        missing.errno, missing.filename = error.__cause__.errno, os.fspath(path)
        raise missing from None


def unsupported(piece: str) -> UnsupportedError:
    return UnsupportedError(f"{piece} is not supported. {SCOPE}")


def missing_method(part: object, method: str) -> NotImplementedError:
    return NotImplementedError(f"{type(part).__name__} needs a method {method}")


def refuse_own(part: object, *methods: str) -> None:
    """The compiled code would ignore a subclass's own arithmetic, and give other numbers."""
    for method in methods:
        if hasattr(part, method):
            raise unsupported(f"{type(part).__name__}, with its own {method},")
