"""Weka's ARFF format, dense or sparse, as a header row and rows of text."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import dropwhile

from bioenv.errors import quote
from bioenv.language import tr
from bioenv.tables.problems import refusal

_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(.*)", re.IGNORECASE)
_TOKEN = re.compile(rf"{_QUOTED}|%.*|[,\t]|[^,\t%'\"][^,\t%]*+")
_SPARSE_PAIR = re.compile(rf"(\d{{1,9}})\s+({_QUOTED}|[^,\s]+)\s*(?:,\s*|$)")
_SPECIAL = re.compile(r"['\"%\t]")


@dataclass(frozen=True)
class Declaration:
    name: str
    values: tuple[str, ...]  # in their declared order; none for numbers, dates and free text


def _statements(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(lines, 1):
        if (text := line.strip().lstrip("\ufeff")) and not text.startswith("%"):
            yield number, text


def _unquoted(word: str) -> str:
    word = word.strip()
    if len(word) > 1 and word[0] == word[-1] and word[0] in "'\"":
        return re.sub(r"\\(.)", r"\1", word[1:-1])
    return word


def _fields(text: str) -> list[str]:
    if not _SPECIAL.search(text):
        return text.split(",")
    separator, fields = "," if "," in text else "\t", [""]
    for token in _TOKEN.findall(re.sub(r"(^|[,\t]) +(?=['\"])", r"\1", text)):
        if token == separator:
            fields.append("")
        elif not token.startswith("%"):
            fields[-1] += token
    return [*map(_unquoted, fields)]


def declarations(name: str, lines: Iterable[str]) -> tuple[Declaration, ...]:
    """The columns that an ARFF file declares, or nothing if the file is not one."""
    statements = _statements(lines)
    if not next(statements, (0, ""))[1].lower().startswith("@relation"):
        return ()
    declared: list[Declaration] = []
    for number, text in statements:
        if text.lower().startswith("@data") and declared:
            return tuple(declared)
        match = _ATTRIBUTE.fullmatch(text)
        if not match or match[2].lower().startswith("relational"):
            cause = tr("expected a plain @attribute or @data, not {text}", text=quote(text))
            raise refusal(name, cause, number)
        inside = match[2][1:].rpartition("}")[0] if match[2].startswith("{") else ""
        values = tuple(value.strip() for value in _fields(inside)) if inside else ()
        declared.append(Declaration(_unquoted(match[1]), values))
    raise refusal(name, tr("an ARFF file needs a line that says @data"))


def rows(
    name: str, lines: Iterable[str], declared: tuple[Declaration, ...]
) -> Iterator[tuple[int, list[str]]]:
    """The names, on the line of @data, and then each row with its line number."""
    statements = dropwhile(lambda line: not line[1].lower().startswith("@data"), _statements(lines))
    yield next(statements)[0], [column.name for column in declared]
    zeros = [column.values[0] if column.values else "0" for column in declared]
    for number, text in statements:
        row = _sparse(text, zeros) if text.startswith("{") else _fields(text)
        if len(row) != len(declared):
            cause = tr("does not fit the {count} declared attributes", count=len(declared))
            raise refusal(name, cause, number)
        yield number, row


def _sparse(text: str, zeros: list[str]) -> list[str]:
    """A row that lists only what differs from `zeros`. A damaged one comes back empty."""
    inside, row, start = text[1:].removesuffix("}").strip(), list(zeros), 0
    while start < len(inside):
        pair = _SPARSE_PAIR.match(inside, start)
        if not pair or int(pair[1]) >= len(row):
            return []
        row[int(pair[1])], start = _unquoted(pair[2]), pair.end()
    return row
