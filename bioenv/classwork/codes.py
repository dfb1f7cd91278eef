"""Data as one line of letters and digits, which survives forms, mail and chat."""

import base64
import json
import re
import zlib
from typing import Any

from bioenv.errors import BioenvError
from bioenv.language import tr

MAX_LETTERS = 40_000
MAX_TEXT = 2 * MAX_LETTERS  # with the breaks between them
MAX_UNPACKED = 200_000  # bytes
DASH = r"[-\u2010-\u2014]"  # after the prefix; a word processor may swap it for a longer one
# Mail and chat break a long word with these, and a reply puts > in front of each line.
_BREAKS = r"\s>\u00ad\u200b"
_LETTERS = re.compile(rf"[A-Za-z2-7{_BREAKS}]*")
_GROUP_BYTES, _GROUP_LETTERS = 5, 8  # of base 32


def pack(data: Any) -> str:
    """The letters stand in whole groups, and zlib's checksum closes them."""
    text = json.dumps(data, separators=(",", ":")).encode()
    packed = zlib.compress(text, 9)
    letters = base64.b32encode(packed + bytes(-len(packed) % _GROUP_BYTES)).decode()
    if len(text) >= MAX_UNPACKED or len(letters) > MAX_LETTERS:
        raise BioenvError(tr("This holds too much text to fit in a code."))
    return letters


def unpack(text: str) -> Any:
    """The data packed at the start of `text`, or a ValueError.

    Case, line breaks and whatever follows the code make no difference.
    """
    start = _LETTERS.match(text, endpos=MAX_TEXT)
    letters = re.sub(f"[{_BREAKS}]+", "", start[0] if start else "")[:MAX_LETTERS]
    packed = base64.b32decode(letters[: len(letters) - len(letters) % _GROUP_LETTERS], True)
    unpacker = zlib.decompressobj()
    try:
        unpacked = unpacker.decompress(packed, MAX_UNPACKED)
        if not unpacker.eof:
            raise ValueError("the code is cut short, or too long")
        data = json.loads(unpacked)
        json.dumps(data, ensure_ascii=False).encode()  # half a surrogate pair cannot be written
        return data
    except (zlib.error, RecursionError) as error:
        raise ValueError(error) from error


def text_of(contents: bytes) -> str:
    """A saved code is ASCII, but Windows may save it as UTF-16."""
    import chardet

    return contents.decode(chardet.detect(contents)["encoding"] or "ascii", errors="replace")


def typed(values: Any, *types: type) -> list[Any]:
    """`values`, if it is a list with one item of each type. Otherwise a ValueError."""
    if not isinstance(values, list) or tuple(map(type, values)) != types:
        raise ValueError("the data has the wrong shape")
    return values
