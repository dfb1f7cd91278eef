"""IDX files of unsigned bytes, the format of MNIST, plain or gzipped.

A file is two zero bytes, a type code, the number of dimensions, one big-endian 32-bit size for
each dimension, and then the values.
"""

import gzip
import io
import math
import struct
import zlib
from contextlib import suppress
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from bioenv.errors import BioenvError
from bioenv.files import PathLike
from bioenv.pictures.prepare import Pictures

MAX_VALUES = 2**30  # EMNIST's largest file, 698,000 pictures, holds half as many
MAX_SIDE = 4096
MAX_CHANNELS = 16

_UNSIGNED_BYTE = 0x08
_OTHER_TYPES = {0x09: "int8", 0x0B: "int16", 0x0C: "int32", 0x0D: "float32", 0x0E: "float64"}
_GZIP = b"\x1f\x8b"
_MAX_DEFLATE_RATIO = 1032
_CHUNK = 2**20


def is_idx(path: PathLike) -> bool:
    """Whether the file starts as an IDX file of bytes does, once unzipped."""
    if not Path(path).expanduser().is_file():
        return False  # a look into a pipe would use up its contents
    for opener in (open, gzip.open):
        with suppress(OSError, EOFError, zlib.error), opener(Path(path).expanduser(), "rb") as file:
            if file.read(3) == bytes([0, 0, _UNSIGNED_BYTE]):
                return True
    return False


def read_idx(path: PathLike) -> NDArray[np.uint8]:
    """The array in an IDX file. Memory follows what the file holds, never what it promises."""
    try:
        with Path(path).expanduser().open("rb") as file:
            size = file.seek(0, io.SEEK_END)
            file.seek(0)
            if file.peek(2)[:2] == _GZIP:
                return _read_array(gzip.GzipFile(fileobj=file), size * _MAX_DEFLATE_RATIO)
            return _read_array(file, size)
    except BioenvError as error:
        raise BioenvError(f"{path}: {error}") from None
    except EOFError as error:
        raise BioenvError(f"{path}: truncated: the gzip data stops short") from error
    except (gzip.BadGzipFile, zlib.error) as error:
        raise BioenvError(f"{path}: damaged gzip data: {error}") from error
    except OSError as error:
        raise BioenvError(f"{path}: cannot be read: {error.strerror or error}") from error
    except MemoryError as error:
        raise BioenvError(f"{path}: does not fit in memory") from error


def read_pair(first: PathLike, second: PathLike) -> tuple[Pictures, NDArray[np.uint8]]:
    """The pictures and labels of two IDX files, given in either order."""
    (label_path, labels), (picture_path, pictures) = sorted(
        ((path, read_idx(path)) for path in (first, second)), key=lambda pair: pair[1].ndim
    )
    if labels.ndim != 1 or pictures.ndim < 3:
        raise BioenvError(
            f"{picture_path} and {label_path} are no pair: pictures have 3 or 4 dimensions and "
            f"labels have 1, but these have {pictures.ndim} and {labels.ndim}"
        )
    if len(pictures) != len(labels):
        raise BioenvError(
            f"{picture_path} holds {len(pictures):,} pictures, "
            f"but {label_path} holds {len(labels):,} labels"
        )
    return pictures if pictures.ndim == 4 else pictures[..., None], labels


def _read_array(file: io.BufferedIOBase, most_it_can_hold: int) -> NDArray[np.uint8]:
    shape = _read_shape(file)
    count = math.prod(shape)
    promise = f"the header promises {' x '.join(f'{side:,}' for side in shape)} values"
    if count == 0:
        raise BioenvError(f"empty: {promise}")
    if count > most_it_can_hold:
        raise BioenvError(f"truncated: {promise}, more than the file can hold")
    if count > MAX_VALUES:
        raise BioenvError(f"{promise}, more than the limit of {MAX_VALUES:,}")
    height, width, channels = (*shape, 1, 1, 1)[1:4]
    if len(shape) > 2 and (max(height, width) > MAX_SIDE or channels > MAX_CHANNELS):
        raise BioenvError(
            f"pictures of {height} x {width} x {channels} are over the limit of "
            f"{MAX_SIDE} x {MAX_SIDE} x {MAX_CHANNELS} (height, width, channels)"
        )
    values = bytearray()
    while chunk := file.read(min(_CHUNK, count - len(values))):
        values += chunk
    if len(values) < count:
        raise BioenvError(f"truncated: {promise}, but the file holds {len(values):,}")
    # Reading on to the end also makes gzip verify its checksum.
    if file.read(1):
        raise BioenvError(f"{promise}, but the file holds more")
    return np.frombuffer(values, np.uint8).reshape(shape)


def _read_shape(file: io.BufferedIOBase) -> tuple[int, ...]:
    magic = file.read(4)
    if len(magic) < 4 or magic[:2] != b"\0\0" or magic[2] not in (_UNSIGNED_BYTE, *_OTHER_TYPES):
        raise BioenvError("not an IDX file: it does not start with the bytes 00 00 08")
    if magic[2] != _UNSIGNED_BYTE:
        raise BioenvError(f"holds {_OTHER_TYPES[magic[2]]} values; only unsigned bytes are read")
    dimensions = magic[3]
    if not 1 <= dimensions <= 4:
        raise BioenvError(f"has {dimensions} dimensions; pictures and labels have 1 to 4")
    sizes = file.read(4 * dimensions)
    if len(sizes) < 4 * dimensions:
        raise BioenvError("truncated: the header stops short")
    return struct.unpack(f">{dimensions}I", sizes)
