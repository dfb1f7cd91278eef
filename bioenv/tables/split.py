"""A large text file split into columns by one compiled pass, which decodes each word only once.

It reads what the csv module reads. It gives up at anything that needs a message, such as a stray
quote or too long a row, and leaves that file to the csv module.
"""

import codecs
import csv
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bioenv.jit import compiled
from bioenv.tables.columns import KNOWN_WORDS, MISSING_WORDS, Column, stripped
from bioenv.tables.numbers import are_codes, decimal_mark, is_number
from bioenv.tables.readings import Row, Text
from bioenv.world import Floats, Ints

BLOCK_FIELDS = 200_000
SLOT_BITS = 16
# Once a column of numbers has this many words, the rest of it is parsed as figures.
WORDS_BEFORE_FIGURES = 1200

QUOTE, SPACE, LINE_FEED, RETURN, MINUS, PLUS, ZERO, LETTER_E = b'" \n\r-+0e'
GAVE_UP, FIGURE = -1, -1
POWERS_OF_TEN = np.array([float(10**power) for power in range(23)])  # all that are exact floats
ONE, ONES, MIXER = np.uint64(1), np.uint64(0x0101010101010101), np.uint64(0x9E3779B97F4A7C15)

Bytes = NDArray[np.uint8]


def split_columns(
    text: Text, head: list[Row], below: int, width: int, most: int
) -> tuple[Ints, list[Column]] | None:
    """The numbers and the columns of the rows below row `below`, until soon after `most` rows.

    The rows of `head` show which columns hold numbers. Without any, every column stays text.
    """
    data, longest = np.frombuffer(text.contents, np.uint8), csv.field_size_limit()
    at = len(codecs.BOM_UTF8) if text.contents.startswith(codecs.BOM_UTF8) else 0
    block = BLOCK_FIELDS // width
    # For each column: a hash table of its words; each word's key, length and start; their count.
    slots = np.zeros((width, 2**SLOT_BITS + 32), np.uint16)  # 32 more, or columns share cache lines
    known, n_words = np.zeros((width, KNOWN_WORDS, 3), int), np.zeros(width, int)
    marks = np.array([_decimal_mark(head, below, place) for place in range(width)])
    spans = np.zeros((width, block, 2), np.int32)
    codes, figures = np.zeros((width, block), np.int32), np.zeros((width, block))
    block_numbers, number = np.zeros(block, np.int32), 0
    numbers, pieces = [block_numbers[:0]], [_Pieces() for _ in range(width)]
    while at < len(data) and sum(map(len, numbers)) <= most:
        n_before = n_words.copy()
        at, number, n_rows = _split(
            data, at, number, below, ord(text.separator), longest, marks,
            (slots, known, n_words), (block_numbers, codes, spans, figures),
        )  # fmt: skip
        if n_rows == GAVE_UP:
            return None
        numbers.append(block_numbers[:n_rows].copy())
        for place, (column, count) in enumerate(zip(pieces, n_words.tolist(), strict=True)):
            if count > n_before[place]:
                column.words.append(_words(text, spans[place, : count - n_before[place]]))
            column.codes.append(codes[place, :n_rows].astype(np.min_scalar_type(-count - 2)))
            if marks[place] and count >= WORDS_BEFORE_FIGURES:
                column.figures.append(figures[place, :n_rows].copy())
    pieces.reverse()  # so that each is let go as soon as its column is made
    return np.concatenate(numbers), [pieces.pop().column() for _ in range(width)]


class _Pieces:
    """What the blocks have given of one column. Its figures start at some later block."""

    def __init__(self) -> None:
        self.words = [stripped([])]
        self.codes: list[Ints] = [np.zeros(0, np.int8)]
        self.figures: list[Floats] = []

    def column(self) -> Column:
        words, codes = np.concatenate(self.words), np.concatenate(self.codes)
        if not self.figures or not (is_figure := codes == FIGURE).any():
            return Column.merged(words, codes)
        before = np.empty(len(codes) - sum(map(len, self.figures)))
        figures = np.concatenate([before, *self.figures])
        figures[~is_figure], codes[is_figure] = np.nan, len(words)
        return Column.merged(np.append(words, stripped(["0"])), codes, figures)


def _decimal_mark(head: list[Row], below: int, place: int) -> int:
    """The byte that parts a column's decimals, or 0 if the first rows leave that in doubt."""
    words = [row[place] for number, row in head if number > below and place < len(row)]
    words = [word for word in words[:100] if word not in MISSING_WORDS]
    if not words or not all(map(is_number, words)) or are_codes(words):
        return 0
    if mark := decimal_mark(words):
        return ord(mark)
    # No number holds a line feed, so this takes whole numbers only.
    return LINE_FEED if not any("." in word or "," in word for word in words) else 0


def _words(text: Text, spans: Ints) -> NDArray[Any]:
    pieces = map(text.contents.__getitem__, map(slice, *spans.T.tolist(), strict=True))
    encoding = text.encoding.lower().removesuffix("-sig")
    joined = b"\0".join(pieces).decode(encoding, "replace")
    words = joined.split("\0")
    if '"' in joined:
        words = [word[1:-1].replace('""', '"') if word[:1] == '"' else word for word in words]
    return stripped(words)


@compiled()
def _split(
    data: Bytes,
    at: int,
    number: int,
    below: int,
    separator: int,
    longest: int,
    marks: Ints,
    dictionary: tuple[Ints, Ints, Ints],
    block: tuple[Ints, Ints, Ints, Floats],
) -> tuple[int, int, int]:
    """Fill a block with row numbers, codes, figures and where new words lie. Say how far it got."""
    slots, known, n_words = dictionary
    numbers, codes, spans, figures = block
    size, width, n_before, row = len(data), len(codes), n_words.copy(), 0
    while at < size and row < len(numbers):
        number += 1
        is_kept = number > below and not _is_blank(data, at, separator)
        place, row_is_over = 0, False
        while not row_is_over or (is_kept and place < width):
            start = end = key = 0  # the fields that a short row lacks are empty
            if not row_is_over:
                start, end, key = _field(data, at, separator)
                if end == GAVE_UP or end - start > longest:
                    return at, number, GAVE_UP
                row_is_over, at = end == size or data[end] != separator, end + 1
            figure = np.nan
            if (
                is_kept
                and place < width
                and n_words[place] >= WORDS_BEFORE_FIGURES
                and marks[place]
            ):
                figure = _figure(data, start, end, marks[place])
            if not np.isnan(figure):
                codes[place, row], figures[place, row] = FIGURE, figure
            elif is_kept and place < width:
                # Up to 7 bytes, the key and the length settle what a word is.
                length, slot = end - start, np.uint64(key) * MIXER >> np.uint64(64 - SLOT_BITS)
                code = np.int64(slots[place, slot]) - 1
                while code >= 0 and not (
                    known[place, code, 0] == key
                    and known[place, code, 1] == length
                    and (length < 8 or _same(data, start, known[place, code, 2], length))
                ):
                    slot = (slot + np.uint64(1)) & np.uint64(2**SLOT_BITS - 1)
                    code = np.int64(slots[place, slot]) - 1
                if code < 0:
                    code = n_words[place]
                    n_words[place] += 1
                    spans[place, code - n_before[place], 0] = start
                    spans[place, code - n_before[place], 1] = end
                    if code < KNOWN_WORDS:
                        slots[place, slot] = code + 1
                        known[place, code, 0], known[place, code, 1] = key, length
                        known[place, code, 2] = start
                codes[place, row] = code
            elif is_kept and end > start:
                return at, number, GAVE_UP
            place += 1
        if at < size and data[at - 1] == RETURN and data[at] == LINE_FEED:
            at += 1
        numbers[row] = number
        row += is_kept
    return at, number, row


@compiled(forceinline=True)
def _field(data: Bytes, start: int, separator: int) -> tuple[int, int, Any]:
    """Where the field starts and ends, with its quotes, and a number made from its bytes."""
    size = len(data)
    while start < size and data[np.uint64(start)] == SPACE:
        start += 1
    end, key = start, np.uint64(0)
    if end < size and data[np.uint64(end)] == QUOTE:
        is_open = False
        while end < size and (is_open or data[end] == QUOTE):
            is_open ^= data[end] == QUOTE
            key, end = key * np.uint64(256) + data[end], end + 1
        is_closed = not is_open and (end == size or _ends_field(data[end], separator))
        return start, end if is_closed else GAVE_UP, np.int64(key)
    while True:  # eight bytes at a time, since a loop over each mispredicts where it ends
        eight = _eight_bytes(data, end)
        stops = _marks(eight, separator) | _marks(eight, LINE_FEED) | _marks(eight, RETURN)
        inside = ((stops & (~stops + ONE)) >> np.uint64(7)) - ONE  # all bytes before the first stop
        key = key * MIXER + (eight & inside)
        end += int(np.int64((inside & ONES) * ONES >> np.uint64(56)))
        if stops:
            return start, end, np.int64(key)


@compiled(forceinline=True)
def _figure(data: Bytes, start: int, end: int, mark: int) -> float:
    """The number in a field such as -12.5 or 1.25e-03. Any other is NaN, and is left to Python."""
    is_negative = start < end and data[np.uint64(start)] == MINUS
    first = start + is_negative
    at, digits = _digits(data, first, end, np.uint64(0))
    n_digits, decimals = at - first, 0
    if at < end and data[np.uint64(at)] == mark:
        first = at + 1
        at, digits = _digits(data, first, end, digits)
        n_digits, decimals = n_digits + at - first, at - first
    if at + 4 == end and data[at] | 32 == LETTER_E and data[at + 1] in (MINUS, PLUS):
        sign = 1 if data[at + 1] == MINUS else -1
        at, exponent = _digits(data, at + 2, end, np.uint64(0))
        decimals += sign * int(np.int64(exponent))
    if at < end or n_digits == 0 or not 0 <= decimals < len(POWERS_OF_TEN):
        return np.nan
    size = _quotient(digits, POWERS_OF_TEN[decimals])
    return -size if is_negative else size


@compiled(forceinline=True)
def _digits(data: Bytes, at: int, end: int, total: Any) -> tuple[int, Any]:
    """Append digits to `total`, up to the first other byte or the 19th digit. Say where that is."""
    while at < end and total < np.uint64(10**18):
        digit = np.uint64(data[np.uint64(at)]) - np.uint64(ZERO)
        if digit > np.uint64(9):
            break
        total, at = total * np.uint64(10) + digit, at + 1
    return at, total


@compiled(forceinline=True)
def _quotient(whole: Any, divisor: float) -> float:
    """`whole / divisor`, rounded as `float` rounds it, even if `whole` is too long for a float.

    One bit too many would put 2.999999999999999889e-01, which is 0.3, above a band's edge at 0.3.
    """
    rounded = np.float64(whole)
    quotient = rounded / divisor
    if whole < np.uint64(2**53):
        return quotient
    # Dekker's method: the products of halves are exact, and so the remainder is.
    (a, b), (c, d), product = _halves(quotient), _halves(divisor), quotient * divisor
    error = a * c - product + a * d + b * c + b * d
    return quotient + (rounded - product - error + np.int64(whole - np.uint64(rounded))) / divisor


@compiled(forceinline=True)
def _halves(number: float) -> tuple[float, float]:
    scaled = number * (2**27 + 1)
    high = scaled - (scaled - number)
    return high, number - high


@compiled(forceinline=True)
def _eight_bytes(data: Bytes, at: int) -> Any:
    """The bytes from `at` on as one number, the first lowest. Line feeds follow the last."""
    eight = np.uint64(0)
    if at + 8 <= len(data):
        for place in range(8):
            eight |= np.uint64(data[np.uint64(at) + np.uint64(place)]) << np.uint64(8 * place)
        return eight
    for place in range(8):
        byte = data[at + place] if at + place < len(data) else LINE_FEED
        eight |= np.uint64(byte) << np.uint64(8 * place)
    return eight


@compiled(forceinline=True)
def _marks(eight: Any, byte: int) -> Any:
    """The top bit of the first of eight bytes that equals `byte`, and maybe of later ones."""
    differences = eight ^ (ONES * np.uint64(byte))
    return (differences - ONES) & ~differences & (ONES << np.uint64(7))


@compiled(forceinline=True)
def _ends_field(byte: int, separator: int) -> bool:
    return (byte == separator) | (byte == LINE_FEED) | (byte == RETURN)


@compiled(forceinline=True)
def _is_blank(data: Bytes, at: int, separator: int) -> bool:
    while at < len(data) and (data[at] == separator or data[at] == SPACE):
        at += 1
    return at == len(data) or _ends_field(data[at], separator)


@compiled(forceinline=True)
def _same(data: Bytes, first: int, second: int, length: int) -> bool:
    """Whether two stretches of at least eight bytes are equal."""
    differences = _eight_bytes(data, first + length - 8) ^ _eight_bytes(data, second + length - 8)
    for offset in range(0, length - 8, 8):
        differences |= _eight_bytes(data, first + offset) ^ _eight_bytes(data, second + offset)
    return differences == 0
