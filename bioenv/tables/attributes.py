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
from bioenv.tables.columns import TEXT, Column, Mask
from bioenv.tables.export import as_text
from bioenv.tables.problems import listed
from bioenv.world import MISSING, Attribute, Floats, Ints

UNSEEN = -1
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_SHORT_IN_ANY_CASE = {"y", "n", "no", "si", "sí", "s", "m", "f", "t", "ok", "on", "up"}


@dataclass(frozen=True, eq=False)
class Coded:
    attribute: Attribute
    rows: Ints  # the value of each row
    notes: tuple[str, ...] = ()


def tidy(word: str) -> str:
    """A name on one line, without the control characters that a terminal would act on."""
    return unicodedata.normalize("NFC", " ".join(_CONTROL.sub(" ", word).split()))


def column_numbers(column: Column, mark: str) -> Floats | None:
    """The number of each word, if this is a column of numbers with at most a few other words."""
    if column.figures is None and column.words.dtype == TEXT:
        if len(column.words) > OWN_BANDS:
            column = numbers.without_unit(column)
        if not _shows_numbers(column):
            return None
    found = numbers.numbers(column, mark)
    return found if np.isfinite(found).any() else None


def _shows_numbers(column: Column) -> bool:
    words = numbers.sample(column)
    n_numbers = sum(map(numbers.is_number, words))
    n_others = sum(not (numbers.is_number(word) or numbers.says_missing(word)) for word in words)
    # A few numbers and a word, each in many rows, are categories: 2, 3, 4 and 5more.
    are_few = n_numbers <= OWN_BANDS and n_numbers + n_others <= 0.8 * column.n_present
    most_slips = 0 if are_few or n_numbers < 3 else max(1, 0.15 * (n_numbers + n_others))
    return n_others <= most_slips and not numbers.are_codes(words)


def banded(name: str, column: Column, found: Floats) -> Coded:
    """`found` has the number of each word."""
    if column.figures is not None:
        found = numbers.row_numbers(column, found)
    finite = np.isfinite(found)
    counts = column.counts[finite] if column.figures is None else None
    values, edges = choose_bands(found[finite], counts)
    bands = np.zeros(len(found), np.int8)
    for edge in edges:
        bands += found > edge
    if (missing := np.isnan(found)).any():
        bands[missing] = len(values)
        values += (MISSING,)
    if set(values) <= {"0", "1", MISSING}:  # no and yes, which have no order worth stating
        edges = ()
    rows = bands.take(column.codes) if column.figures is None else bands
    return Coded(Attribute(name, values, edges), rows)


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
            column=listed([name]),
            words=listed([" = ".join(group) for group in mixed], 3),
        )
        notes.append(note)
    if not order and (others := _few_besides_numbers(words)):
        note = tr(
            "{column} is read as words with no order, because these are not numbers: {words}.",
            column=listed([name]),
            words=listed(others),
        )
        notes.append(note)
    declared = {tidy(value): place for place, value in enumerate(order)}
    values = sorted(set(words), key=lambda v: (v == MISSING, declared.get(v, 0), _natural(v)))
    places = {value: place for place, value in enumerate(values)}
    by_word = np.array([places[word] for word in words], np.min_scalar_type(len(values)))
    return Coded(Attribute(name, tuple(values)), by_word.take(column.codes), tuple(notes))


def _few_besides_numbers(words: list[str]) -> list[str]:
    present = sorted({*words} - {MISSING})
    others = [word for word in present if not numbers.is_number(word)]
    return others if 2 * len(others) < len(present) else []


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
        np.int16,
    )
    found[column.is_missing & (found == UNSEEN)] = exact.get(MISSING, UNSEEN)
    return found


def _loose(word: str) -> str:
    number = numbers.number(word, ".")
    if not math.isnan(number):
        return shown(number)
    return unicodedata.normalize("NFKC", tidy(word)).casefold().removesuffix(".") or word


def encoded(attribute: Attribute, column: Column, mark: str) -> tuple[Ints, Mask]:
    """The attribute's value for each word of a new column, and the words that should be numbers."""
    if not attribute.edges:
        return places_among(attribute.values, column), np.zeros(len(column.words), bool)
    found = numbers.numbers(numbers.without_unit(column), mark)
    by_word = np.searchsorted(attribute.edges, found).astype(np.int16)
    by_word[np.isnan(found)] = attribute.n_bands if MISSING in attribute.values else UNSEEN
    if (stray := numbers.strays(column, found)).any():
        names = Column(column.words[stray], np.zeros(0, np.intp))
        by_word[stray] = places_among(attribute.values, names)  # such as a band's own name
    return by_word, stray & (by_word == UNSEEN)
