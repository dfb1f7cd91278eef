"""Where a table comes from: a path, a shipped example, a name and bytes, or a DataFrame."""

from collections.abc import Mapping
from pathlib import Path

from bioenv.errors import BioenvError
from bioenv.files import PathLike, read_bytes
from bioenv.language import tr
from bioenv.words import name_index

MAX_BYTES = 2 * 2**30 - 1

Source = PathLike | tuple[str, bytes]


def examples_in(folder: Path) -> dict[str, Path]:
    return {path.stem: path for path in sorted(folder.glob("*.csv"))}


def resolve(source: Source, examples: Mapping[str, Path]) -> Source:
    """The file that `source` names: itself, or one of `examples` for `example:NAME`."""
    if to_csv := getattr(source, "to_csv", None):  # a DataFrame
        return "table", to_csv(index=False).encode()
    if not isinstance(source, str):
        return source
    if source.startswith("example:"):
        names = tuple(examples)
        return examples[names[name_index(source.removeprefix("example:"), names, "example")]]
    if source in examples and not Path(source).exists():
        raise BioenvError(
            tr("{name}: no such file. For the example, write example:{name}.", name=source)
        )
    return source


def name_of(source: Source) -> str:
    return source[0] if isinstance(source, tuple) else str(source)


def contents_of(source: Source) -> bytes:
    return bytes(source[1]) if isinstance(source, tuple) else read_bytes(source, MAX_BYTES)
