"""A column as an attribute: its words as values, or its numbers as bands."""

import math
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from bioenv.language import tr
from bioenv.tables import numbers
from bioenv.tables.bands import OWN_BANDS, choose_bands, shown
from bioenv.tables.columns import TEXT, Column
from bioenv.tables.export import as_text
from bioenv.tables.problems import listed
from bioenv.world import MISSING, Attribute, Floats, Ints

UNSEEN = -1
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_SHORT_IN_ANY_CASE = {"y", "n", "no", "si", "sí", "s", "m", "f", "t", "ok", "on", "up"}


@dataclass(frozen=True, eq=False)
class Coded:
    attribute: Attribute
    by_word: Ints  # the value of each of the column's words
    notes: tuple[str, ...] = ()


def tidy(word: str) -> str:
    """A name on one line, without the control characters that a terminal would act on."""
    return unicodedata.normalize("NFC", " ".join(_CONTROL.sub(" ", word).split()))


def column_numbers(column: Column, mark: str) -> Floats | None:
    """The number of each word, if this is a column of numbers with at most a few slips."""
    if len(column.words) > OWN_BANDS:
        column = numbers.without_unit(column)
    words = [word for word in numbers.sample(column) if word.lower() not in numbers.NO_NUMBER_WORDS]
    n_numbers = sum(map(numbers.is_number, words))
    if n_numbers < len(words) and (n_numbers <= OWN_BANDS or n_numbers < 0.85 * len(words)):
        return None
    found = numbers.numbers(column, mark)
    return found if np.isfinite(found).any() else None


def banded(name: str, column: Column, found: Floats) -> Coded:
    finite = np.isfinite(found)
    values, edges = choose_bands(found[finite], column.counts[finite])
    by_word = np.searchsorted(edges, found)
    if np.isnan(found).any():
        by_word[np.isnan(found)] = len(values)
        values += (MISSING,)
    if set(values) <= {"0", "1", MISSING}:  # no and yes, which have no order worth stating
        edges = ()
    notes = []
    if (stray := numbers.strays(column, found)).any():
        note = tr(
            "In {column}, these are not numbers, and count as missing: {words}.",
            column=name,
            words=listed(column.words[stray][:9].tolist()),
        )
        notes.append(note)
    return Coded(Attribute(name, values, edges), by_word, tuple(notes))


def categorical(name: str, column: Column, order: Sequence[str] = ()) -> Coded:
    """Each word is a value. Spellings such as Yes and yes are one, named by the commoner."""
    words = [
        MISSING if missing or not tidy(word) else tidy(word)
        for word, missing in zip(column.texts.tolist(), column.is_missing, strict=True)
    ]
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    if len({*map(_loose, words)}) < len(set(words)):
        for word, count in zip(words, column.counts.tolist(), strict=True):
            spellings[_loose(word)][word] += count
    mixed = [group for group in spellings.values() if len(group) > 1]
    notes = []
    if mixed and not any(map(_case_matters, mixed)):
        words = [spellings[_loose(word)].most_common(1)[0][0] for word in words]
        note = tr(
            "In {column}, these spellings are one value: {words}.",
            column=name,
            words=listed([" = ".join(group) for group in mixed], 3),
        )
        notes.append(note)
    declared = {tidy(value): place for place, value in enumerate(order)}
    values = sorted(set(words), key=lambda v: (v == MISSING, declared.get(v, 0), _natural(v)))
    places = {value: place for place, value in enumerate(values)}
    by_word = np.array([places[word] for word in words])
    return Coded(Attribute(name, tuple(values)), by_word, tuple(notes))


def _case_matters(spellings: Counter[str]) -> bool:
    """As in codes of one letter, or the genotypes AA, Aa and aa."""
    key = next(iter(spellings)).casefold()
    is_code = len(key) <= 2 or re.fullmatch(r"((.)\2)+", key) is not None
    return is_code and key.isalpha() and key not in _SHORT_IN_ANY_CASE


def _natural(word: str) -> tuple[list[str], str]:
    """Sorts 2 before 10."""
    parts = re.split(r"([0-9]+)", word.casefold())
    return [part.zfill(20) if at % 2 else part for at, part in enumerate(parts)], word


def places_among(values: Sequence[str], column: Column) -> Ints:
    """Which of `values` each word is, in any case, and with 1.0 as 1. UNSEEN if none."""
    exact = {as_text(value): place for place, value in enumerate(values)}
    exact |= {value: place for place, value in enumerate(values)}
    loose: dict[str, int] = {}
    for place, value in enumerate(values):
        loose[_loose(value)] = UNSEEN if _loose(value) in loose else place
    found = np.array(
        [
            exact[word] if word in exact else loose.get(_loose(word), UNSEEN)
            for word in column.texts.tolist()
        ],
        np.intp,
    )
    found[column.is_missing & (found == UNSEEN)] = exact.get(MISSING, UNSEEN)
    return found


def _loose(word: str) -> str:
    number = numbers.number(word, ".")
    if not math.isnan(number):
        return shown(number)
    return unicodedata.normalize("NFKC", tidy(word)).casefold().removesuffix(".") or word


def encoded(attribute: Attribute, column: Column, mark: str) -> Ints:
    """The attribute's value for each word of a column that it has not seen."""
    if not attribute.edges:
        return places_among(attribute.values, column)
    found = numbers.numbers(numbers.without_unit(column), mark)
    by_word = np.searchsorted(attribute.edges, found)
    by_word[np.isnan(found)] = (
        attribute.values.index(MISSING) if MISSING in attribute.values else -1
    )
    if column.words.dtype == TEXT and (stray := numbers.strays(column, found)).any():
        names = Column(column.words[stray], np.zeros(0, np.intp))
        by_word[stray] = places_among(attribute.values, names)  # such as a band's own name
    return by_word
