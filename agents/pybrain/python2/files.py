"""Files and pickles. Python 2 let a script read and write either text or bytes in either mode."""

import io
import pickle
from collections.abc import Iterable, Iterator
from types import ModuleType, SimpleNamespace
from typing import Any, Self

TEXT: dict[str, Any] = {"encoding": "utf-8", "errors": "surrogateescape"}  # keeps any byte


def old_open(name: Any, mode: str = "r", buffering: int = -1) -> Any:
    flags = mode[0].replace("U", "r") + "b" + "+" * ("+" in mode)
    buffer: Any = open(name, flags)  # noqa: PTH123, SIM115
    if "b" in mode:
        return BinaryFile(buffer)
    # Translating the line ends of a binary pickle would change its numbers.
    is_pickle = flags == "rb" and buffer.seekable() and buffer.peek(1).startswith(pickle.PROTO)
    return TextFile(buffer, newline="" if is_pickle else None, write_through=True, **TEXT)


def _as_bytes(data: Any) -> Any:
    return data.encode(**TEXT) if isinstance(data, str) else data


class TextFile(io.TextIOWrapper):
    """Also takes bytes, such as those of `pickle.dumps`."""

    @property
    def mode(self) -> str:
        return self.buffer.mode.replace("b", "")  # type: ignore[attr-defined]

    def write(self, data: Any) -> int:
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


def _dump(obj: Any, file: Any, protocol: int | None = None) -> None:
    pickle.dump(obj, getattr(file, "buffer", file), protocol)


def _load(file: Any, **options: Any) -> Any:
    """Python 2 on Windows ended a pickle's lines with CRLF. NumPy's old arrays need Latin-1."""
    raw = getattr(file, "buffer", file)
    unix = SimpleNamespace(read=raw.read, readline=lambda: raw.readline().replace(b"\r\n", b"\n"))
    return pickle.load(unix, **{"encoding": "latin1", **options})


def _loads(data: bytes | str, **options: Any) -> Any:
    return _load(io.BytesIO(_as_bytes(data)), **options)


PICKLE = ModuleType("pickle")
vars(PICKLE).update(vars(pickle), dump=_dump, load=_load, loads=_loads)
