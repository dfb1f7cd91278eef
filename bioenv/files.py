"""Bounded reads and atomic writes, for every file that bioenv opens or saves."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from bioenv.errors import BioenvError
from bioenv.language import later, tr

PathLike = str | os.PathLike[str]


_CAUSES: dict[int | None, str] = {
    errno.ENOENT: later("No such file or directory"),
    errno.EACCES: later("Permission denied"),
    errno.EISDIR: later("Is a directory"),
    errno.ENOSPC: later("No space left on device"),
}


def _cause(error: OSError) -> str:
    return tr(_CAUSES.get(error.errno, "")) or error.strerror or str(error)


def read_bytes(path: PathLike, limit: int) -> bytes:
    """The file's contents, if there are at most `limit` bytes."""
    pieces, n_read = [], 0
    try:
        with Path(path).expanduser().open("rb") as file:
            size = os.fstat(file.fileno()).st_size
            # One read of the whole limit would reserve it, and a pipe does not tell its size.
            while size <= limit and (piece := file.read(max(size - n_read, 2**20))):
                pieces.append(piece)
                size = n_read = n_read + len(piece)
    except OSError as error:
        message = tr("{path}: cannot be read: {cause}", path=path, cause=_cause(error))
        raise BioenvError(message) from error
    if size > limit:
        raise BioenvError(
            tr("{path}: larger than the limit of {size:g} MB", path=path, size=limit / 2**20)
        )
    return b"".join(pieces)


@contextmanager
def atomic_write(path: PathLike) -> Iterator[BinaryIO]:
    """A binary file that replaces `path` only once it is whole and on disk."""
    target = Path(os.path.realpath(Path(path).expanduser()))
    draft = target.parent / f".{secrets.token_hex(6)}.part"
    try:
        if target.exists() and not target.is_file():
            raise BioenvError(tr("{path}: cannot be written: it is not a regular file", path=path))
        target.parent.mkdir(parents=True, exist_ok=True)
        file = draft.open("xb")
        try:
            with file:
                if target.exists():
                    shutil.copymode(target, draft)
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        message = tr("{path}: cannot be written: {cause}", path=path, cause=_cause(error))
        raise BioenvError(message) from error


def write_text(path: PathLike, text: str) -> None:
    with atomic_write(path) as file:
        file.write(text.encode())
