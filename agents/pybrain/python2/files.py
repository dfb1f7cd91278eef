"""Files and pickles. Python 2 let a script read and write either text or bytes in either mode."""

import io
import pickle
from collections.abc import Iterable, Iterator
from types import ModuleType, SimpleNamespace
from typing import Any, Self

# How Python 2's bytes become our text, with no byte lost. `modules` sets the script's encoding, so
# that a word in a file equals the same word in the script.
TEXT: dict[str, Any] = {"encoding": "utf-8", "errors": "surrogateescape"}
BINARY_FORMATS = (pickle.PROTO, b"\x93NUMPY")  # scripts open these without "b"


def old_open(name: Any, mode: str = "r", buffering: int = -1) -> Any:
    flags = mode[0].replace("U", "r") + "b" + "+" * ("+" in mode)
    buffer: Any = open(name, flags)  # noqa: PTH123, SIM115
    may_peek = flags == "rb" and buffer.seekable()
    if "b" in mode or (may_peek and buffer.peek().startswith(BINARY_FORMATS)):
        return BinaryFile(buffer)
    return TextFile(buffer, write_through=True, **TEXT)


def _as_bytes(data: Any) -> Any:
    return data.encode(**TEXT) if isinstance(data, str) else data


def decode(data: bytes | str, encoding: str = "utf-8", errors: str = "strict") -> str:
    return _as_bytes(data).decode(encoding, errors)


def encode(text: str, encoding: str = "utf-8", errors: str = "surrogateescape") -> str:
    return text.encode(encoding, errors).decode(**TEXT)


class TextFile(io.TextIOWrapper):
    """Also takes bytes, such as those of `pickle.dumps`."""

    @property
    def mode(self) -> str:
        return self.buffer.mode.replace("b", "")  # type: ignore[attr-defined]

    def write(self, data: Any) -> Any:
        return super().write(data) if isinstance(data, str) else self.buffer.write(data)


class BinaryFile:
    """Its lines are text, as `csv` and `split` need. `read` gives bytes, and both are written."""

    def __init__(self, buffer: Any) -> None:
        self.buffer = buffer

    def __getattr__(self, name: str) -> Any:
        return getattr(self.buffer, name)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.buffer.close()

    def __iter__(self) -> Iterator[str]:
        return self

    def __next__(self) -> str:
        return next(self.buffer).decode(**TEXT)

    def readline(self, size: int = -1) -> str:
        return self.buffer.readline(size).decode(**TEXT)

    def readlines(self) -> list[str]:
        return list(self)

    def write(self, data: Any) -> int:
        return self.buffer.write(_as_bytes(data))

    def writelines(self, lines: Iterable[Any]) -> None:
        for line in lines:
            self.write(line)


class Pickler(pickle.Pickler):
    def __init__(self, file: Any, protocol: int | None = None) -> None:
        super().__init__(getattr(file, "buffer", file), protocol)
        self.file = file  # a text file closes its buffer once nothing holds it


class Unpickler(pickle.Unpickler):
    """Python 2 on Windows ended a pickle's lines with CRLF. NumPy's old arrays need Latin-1."""

    def __init__(self, file: Any, encoding: str = "latin1") -> None:
        self.file, raw = file, getattr(file, "buffer", file)
        unix: Any = SimpleNamespace(
            read=lambda size: _as_bytes(raw.read(size)),
            readline=lambda: _as_bytes(raw.readline()).replace(b"\r\n", b"\n"),
        )
        super().__init__(unix, encoding=encoding)


PICKLE = ModuleType("pickle")
vars(PICKLE).update(
    vars(pickle),
    Pickler=Pickler,
    Unpickler=Unpickler,
    dump=lambda obj, file, protocol=None: Pickler(file, protocol).dump(obj),
    load=lambda file, **options: Unpickler(file, **options).load(),
    loads=lambda data, **options: Unpickler(io.BytesIO(_as_bytes(data)), **options).load(),
)
