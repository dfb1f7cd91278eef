"""An agent's name with its options, as typed: `mlp(hidden=5, learning_rate=0.1)`."""

import ast
import re
from typing import Any

from bioenv.errors import BioenvError, quote
from bioenv.language import tr

MAX_LENGTH = 2000
# A file's name may hold brackets, as in "Ana (2).py", so it is set apart before the options.
PYTHON_FILE = re.compile(r"(?P<path>[^=]+?\.py)(:(?P<name>\w+(\.\w+)*))?(?=\(|$)", re.IGNORECASE)
_CONSTANTS = {"true": True, "false": False, "none": None}


def split_specs(text: str) -> list[str]:
    """The items of a list, split at the commas outside brackets."""
    items, depth, start = [], 0, 0
    for place, character in enumerate(text):
        depth += (character in "([{") - (character in ")]}")
        if character == "," and depth == 0:
            items.append(text[start:place])
            start = place + 1
    return [item.strip() for item in [*items, text[start:]] if item.strip()]


def parse_spec(spec: str) -> tuple[str, dict[str, Any]]:
    """The name and the options. A value is a Python literal, or else plain text."""
    if len(spec) > MAX_LENGTH:
        raise BioenvError(f"an agent's name and options are limited to {MAX_LENGTH:,} characters")
    text = spec.strip()
    path = file["path"] if (file := PYTHON_FILE.match(text)) else ""
    name, bracket, rest = text.removeprefix(path).partition("(")
    name = path + name
    items = [item.partition("=") for item in split_specs(rest.removesuffix(")"))]
    if (bracket and not rest.endswith(")")) or not all(equals for _, equals, _ in items):
        raise BioenvError(
            tr("agent {name}: write options like mlp(hidden=5, momentum=0.5)", name=quote(spec))
        )
    return name.strip(), {key.strip().replace("-", "_"): _value(v.strip()) for key, _, v in items}


def _value(text: str) -> Any:
    try:
        return ast.literal_eval(text)
    except ValueError, SyntaxError, TypeError, MemoryError, RecursionError:
        return _CONSTANTS.get(text.lower(), text)
