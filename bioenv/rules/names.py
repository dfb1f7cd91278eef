"""The words of rule text in each language, and how a world's own names are kept apart from them."""

import json
import re

from bioenv.words import plain

# Each keyword, with every way to type it. Case and accents are free.
PHRASES = {
    "if": "if, elif, when, si, cuando",
    "then": "->, -->, \N{EN DASH}>, —>, =>, →, then, entonces, :",
    "else": "else, otherwise, si no, sino, en otro caso, en caso contrario, de lo contrario, "
    "de otro modo, y si no, all the others, the rest, todas las demás, las demás, el resto",
    "always": "always, siempre",
    "it is": "it is, it's, are, es, son",
    "the": "the, its, a, an, el, la, su, un, una, a la, hacia la",
    "and": "and, &, &&, y",
    "or": "or, ||, o",
    "xor": "xor",
    "|": "|, ||, /, or, nor, o, ni",
    "not": "not, no se cumple, no",
    "=": "=, ==, is, are, equals, es, es igual a, es igual al, es igual que",
    "!=": "!=, ≠, <>, is not, isn't, is neither, are not, no es, no es ni",
    "matches": "matches, is the same as, coincide con, es el mismo que",
    "~": "~, corresponds to, corresponde a",
    ">": ">, over, above, more than, greater than, mayor que, mayor de, más de",
    "<=": "<=, ≤, at most, up to, como máximo, como mucho, hasta",
    "at least": "at least, al menos",
    "of": "of, de",
    "odd": "exactly one of, an odd number of, exactamente una de, un número impar de",
    "nearest": "nearest, it is most like, se parece más a",
}
TOKEN = re.compile(
    r"""
      (?<!\\) " (?: [^"\\\n] | \\. )* "         # a name in quotes, as JSON writes it
    | “ [^“”\n]* ”                              # the same, as a phone types it
    | -? \d+ (?:\.\d+)? (?:[eE][-+]?\d+)? (?!\w)  # a number
    | \w+ | \S
    """,
    re.VERBOSE,
)
_RESERVED = {"if", "then", "else", "otherwise", "and", "or", "nor", "xor", "not", "neither", "is"}
_RESERVED |= {"of", "nearest", "always", "matches", "si", "o", "ni", "es", "siempre", "entonces"}


def quoted(name: str) -> str:
    """A name as it stands in a rule: bare, unless it could be taken for something else."""
    is_number = re.fullmatch(r"-?\d+(\.\d+)?", name)
    is_words = re.fullmatch(r"\w+([ -]\w+)*", name)
    if is_number or (is_words and _RESERVED.isdisjoint(map(plain, re.split("[ -]", name)))):
        return name
    return json.dumps(name, ensure_ascii=False)


def number_text(number: float) -> str:
    return repr(float(number)).removesuffix(".0")
