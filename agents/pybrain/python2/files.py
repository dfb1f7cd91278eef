"""Files and pickles. Python 2 let a script read and write either text or bytes in either mode."""

import pickle
from collections.abc import Iterable, Iterator
from types import ModuleType
from typing import Any, Self

TEXT: dict[str, Any] = {"encoding": "utf-8", "errors": "surrogateescape"}  # keeps any byte


def old_open(name: Any, mode: str = "r", buffering: int = -1) -> Any:
    mode = mode[0].replace("U", "r") + "".join(flag for flag in "b+" if flag in mode)
    return BinaryFile(open(name, mode)) if "b" in mode else open(name, mode, **TEXT)  # noqa: PTH123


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
        return self.buffer.write(data.encode(**TEXT) if isinstance(data, str) else data)

    def writelines(self, lines: Iterable[Any]) -> None:
        for line in lines:
            self.write(line)


def _dump(obj: Any, file: Any, protocol: int | None = None) -> None:
    pickle.dump(obj, getattr(file, "buffer", file), protocol)


def _load(file: Any) -> Any:
    return pickle.load(getattr(file, "buffer", file), encoding="latin1")  # as NumPy's arrays need


def _loads(data: bytes | str) -> Any:
    return pickle.loads(data.encode(**TEXT) if isinstance(data, str) else data, encoding="latin1")


old_pickle = ModuleType("pickle")
vars(old_pickle).update(vars(pickle), dump=_dump, load=_load, loads=_loads)
