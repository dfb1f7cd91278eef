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
from bioenv.tables.columns import Column, ColumnBuilder
from bioenv.tables.readings import Text, too_many_rows
from bioenv.world import Ints

BLOCK_FIELDS = 200_000
SLOT_BITS = 16
KNOWN_WORDS = 30_011  # in each column. A word that comes later is listed each time that it stands.

QUOTE, SPACE, LINE_FEED, RETURN = b'" \n\r'
GAVE_UP = -1
ONE, ONES, MIXER = np.uint64(1), np.uint64(0x0101010101010101), np.uint64(0x9E3779B97F4A7C15)

Bytes = NDArray[np.uint8]


def split_columns(
    name: str, text: Text, below: int, width: int, max_rows: int
) -> tuple[Ints, list[Column]] | None:
    """The rows below row number `below`: their numbers and their columns, or None."""
    contents = text.contents
    data, longest = np.frombuffer(contents, np.uint8), csv.field_size_limit()
    at = len(codecs.BOM_UTF8) if contents.startswith(codecs.BOM_UTF8) else 0
    block = BLOCK_FIELDS // width
    slots = np.zeros((width, 2**SLOT_BITS + 32), np.uint16)  # or columns share cache lines
    known = np.zeros((width, KNOWN_WORDS, 3), int)
    codes, spans = np.zeros((width, block), int), np.zeros((width, block, 2), int)
    n_words, block_numbers = np.zeros(width, int), np.zeros(block, np.int32)
    builders, numbers, number = [ColumnBuilder() for _ in range(width)], [block_numbers[:0]], 0
    places = [np.zeros(0, np.uint8)] * width  # where each builder put the words found so far
    while at < len(data):
        n_before = n_words.copy()
        at, number, n_rows = _split(
            data, at, number, below, ord(text.separator), longest,
            (slots, known, n_words), (block_numbers, codes, spans),
        )  # fmt: skip
        if n_rows == GAVE_UP:
            return None
        numbers.append(block_numbers[:n_rows].copy())
        if sum(map(len, numbers)) > max_rows + 2000:  # some may yet prove to be comments
            raise too_many_rows(name, max_rows)
        for place, builder in enumerate(builders):
            if len(new := spans[place, : n_words[place] - n_before[place]]):
                words = _words(text, new)
                places[place] = np.concatenate([places[place], builder.add_words(words)])
            builder.codes.append(places[place].take(codes[place, :n_rows]))
    builders.reverse()
    return np.concatenate(numbers), [builders.pop().column() for _ in range(width)]


def _words(text: Text, spans: Ints) -> list[str]:
    pieces = [*map(text.contents.__getitem__, map(slice, *spans.T.tolist(), strict=True))]
    joined = b"\0".join(pieces).decode(
        text.encoding.lower().replace("utf-8-sig", "utf-8"), "replace"
    )
    words = joined.split("\0")
    if '"' in joined:
        return [word[1:-1].replace('""', '"') if word[:1] == '"' else word for word in words]
    return words


@compiled()
def _split(
    data: Bytes,
    at: int,
    number: int,
    below: int,
    separator: int,
    longest: int,
    dictionary: tuple[Ints, Ints, Ints],
    block: tuple[Ints, Ints, Ints],
) -> tuple[int, int, int]:
    """Fill a block with row numbers, codes and where new words lie. Say how far it got."""
    slots, known, n_words = dictionary
    numbers, codes, spans = block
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
            if is_kept and place < width:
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
