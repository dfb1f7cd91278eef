"""The errors that every part of the library gives in the same words."""

from bioenv.errors import BioenvError

SCOPE = (
    "agents.pybrain covers PyBrain's feed-forward networks, supervised trainers, data sets and "
    "tables of action values, but not recurrent networks or optimisers."
)


class UnsupportedError(BioenvError, NotImplementedError):
    """A script uses a part of PyBrain that this library leaves out."""


def unsupported(piece: str) -> UnsupportedError:
    return UnsupportedError(f"{piece} is not supported. {SCOPE}")


def missing_method(part: object, method: str) -> NotImplementedError:
    return NotImplementedError(f"{type(part).__name__} needs a method {method}")


def refuse_own(part: object, *methods: str) -> None:
    """The compiled code would ignore a subclass's own arithmetic, and give other numbers."""
    for method in methods:
        if hasattr(part, method):
            raise unsupported(f"{type(part).__name__}, with its own {method},")
