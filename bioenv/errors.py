"""Errors that a user can mend. The command line prints them as one message, with status 2."""

import difflib
import importlib.util
import math
from collections.abc import Iterable
from numbers import Integral, Real

from bioenv.language import later, tr

MAX_CHOICES = 30
# By whether the number must be whole, and whether it has an upper limit.
_OUT_OF_RANGE = {
    (False, False): later("{name} must be a number of at least {low}, not {value}"),
    (False, True): later("{name} must be a number from {low} to {high}, not {value}"),
    (True, False): later("{name} must be a whole number of at least {low}, not {value}"),
    (True, True): later("{name} must be a whole number from {low} to {high}, not {value}"),
}


class BioenvError(ValueError):
    """Bad input. The message names the file, row or option, and the cause."""


def quote(value: object, limit: int = 60) -> str:
    """A user's value for a message: short, and free of control characters."""
    text = repr(value)
    return text if len(text) <= limit else text[: limit - 3] + "..."


def suggest(word: str, choices: Iterable[str]) -> str:
    """The sentence that follows "unknown ...": the nearest choice, and then all of them."""
    by_lower = {choice.lower(): choice for choice in choices}
    nearest = difflib.get_close_matches(word[:100].lower(), by_lower, n=1, cutoff=0.5)
    names = list(by_lower.values())
    listed = ", ".join(names if len(names) <= MAX_CHOICES else [*names[:MAX_CHOICES], "..."])
    if not nearest:
        return tr("Choose from {choices}.", choices=listed)
    return tr(
        "Did you mean {guess}? Choose from {choices}.", guess=by_lower[nearest[0]], choices=listed
    )


def check_number(
    name: str, value: object, low: float, high: float = math.inf, *, whole: bool = False
) -> None:
    """Refuse an option that is not a finite number from `low` to `high`."""
    is_number = isinstance(value, Integral if whole else Real) and not isinstance(value, bool)
    if not (is_number and low <= value <= high and abs(value) != math.inf):  # type: ignore
        fields = {"name": name, "low": f"{low:,}", "high": f"{high:,}", "value": quote(value)}
        raise BioenvError(tr(_OUT_OF_RANGE[whole, high < math.inf], **fields))


def require_extra(extra: str, module: str, feature: str) -> None:
    """Refuse, with the install command, a feature whose optional library is missing."""
    if importlib.util.find_spec(module) is None:
        raise BioenvError(
            tr(
                '{feature} needs the {extra} extra. In the bioenv folder: pip install ".[{extra}]"',
                feature=feature,
                extra=extra,
            )
        )
