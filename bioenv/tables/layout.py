"""Finding a table whose columns are not known: its separator or sheet, and its header."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import pairwise
from statistics import median_high

from bioenv.errors import BioenvError, quote
from bioenv.language import tr, trn
from bioenv.tables.columns import MISSING_WORDS
from bioenv.tables.numbers import is_number, says_missing
from bioenv.tables.problems import listed, refusal
from bioenv.tables.readings import Reading, Row, plainest
from bioenv.tables.roles import KIND_TITLES
from bioenv.tables.table import Header, column_name

_CATEGORIES = r"d|discrete|nominal|categor\w+|factor|fct|enum|ordinal|ord"
_TYPE = re.compile(
    rf"<?({_CATEGORIES}|[cst]|continuous|numeric|number|real|double|dbl|(float|int)\d*|integer"
    r"|str|string|text|object|chr|character|bool|boolean|logical|lgl|binary|date|time|datetime)>?",
    re.IGNORECASE,
)
_ROLES = {"class": "kind", "c": "kind", "target": "kind", "feature": "", "attribute": ""}
_ROLES |= dict.fromkeys(("meta", "m", "ignore", "i", "skip", "id", "weight", "w"), "aside")


@dataclass(frozen=True)
class Layout:
    header: Header
    # By place, what the file says of a column: it is the "kind", "aside" or holds "categories".
    roles: dict[int, str] = field(default_factory=dict)
    notes: tuple[str, ...] = ()


def likeliest_reading(readings: list[Reading]) -> Reading:
    """The one sheet with a table, or the separator that gives the most rows of one width."""
    tables = [reading for reading in readings if _evenness(reading) > 0]
    if sheets := [reading for reading in tables if reading.sheet is not None]:
        large = [sheet for sheet in sheets if 5 * _fields(sheet) > max(map(_fields, sheets))]
        if len(large) > 1:
            raise two_sheets(*large[:2])
        return large[0]
    if not tables:
        plainest(readings).check_head()
        raise refusal(readings[0].name, tr("found no table with two or more columns"))
    return max(tables, key=_evenness)


def two_sheets(first: Reading, second: Reading) -> BioenvError:
    cause = tr(
        "the sheets {first} and {second} both hold a table. Save one on its own.",
        first=quote(first.sheet),
        second=quote(second.sheet),
    )
    return refusal(first.name, cause)


def unread_sheets(readings: list[Reading], chosen: Reading) -> tuple[str, ...]:
    return tuple(
        tr("The sheet {sheet} is not read.", sheet=quote(reading.sheet))
        for reading in readings
        if reading.sheet is not None and reading is not chosen and reading.head
    )


def _filled(fields: list[str]) -> int:
    return len(fields) - fields.count("")


def _fields(reading: Reading) -> int:
    return sum(_filled(fields) for _, fields in reading.head)


def _evenness(reading: Reading) -> float:
    widths = Counter(len(fields) for _, fields in reading.head if _filled(fields) > 1)
    even = max(widths.values(), default=0)
    # Spaces stand in titles and inside values, so they split a table only if nothing else does.
    return even / 4 if reading.text and reading.text.separator == " " else even


def find_layout(reading: Reading) -> Layout:
    head = reading.head
    at = 0 if reading.declared else _first_row_of_table(head)
    number, fields = head[at]
    if reading.declared or not _is_data(fields, head[at + 1 :]):
        layout = layout_at(reading, at, with_types=True)
        if any(_is_data(above, head[at + 1 :], surely=True) for _, above in head[:at]):
            raise data_above_header(reading, head[at - 1][0])
    else:
        width = median_high(len(fields) for _, fields in head[at:])
        note = tr("There is no header, so the columns are called column_1, column_2 and so on.")
        header = Header(tuple(map(column_name, range(width))), None, number - 1)
        layout = Layout(header, notes=(note,))
    if not at:
        return layout
    note = trn(
        "Row {rows} stands above the table, and is left out.",
        "Rows {rows} stand above the table, and are left out.",
        at,
        rows=listed([number for number, _ in head[:at]]),
    )
    return replace(layout, notes=(note, *layout.notes))


def layout_at(reading: Reading, at: int, *, with_types: bool) -> Layout:
    """The layout whose header is row `at` of the reading's head."""
    number, fields = reading.head[at]
    titles = (fields[0].removeprefix("# "), *fields[1:])
    if reading.declared or not with_types:
        roles = {place: "categories" for place, c in enumerate(reading.declared) if c.values}
        return Layout(Header(titles, number, number), roles)
    below, roles, notes = _rows_about_columns(reading.head[at:])
    return Layout(Header(titles, number, below), roles, tuple(notes))


def data_above_header(reading: Reading, row: int) -> BioenvError:
    return refusal(reading.name, tr("this row stands above the header. Move it below."), row)


def _first_row_of_table(head: list[Row]) -> int:
    """The place in `head` of the header, or of the first data if there is no header."""
    usual = median_high(_filled(fields) for _, fields in head if _filled(fields) > 1)
    hashed = [fields[0].startswith("#") for _, fields in head]
    wide = [at for at, (_, fields) in enumerate(head) if _filled(fields) > max(1, usual / 2)]
    for at, after in pairwise(wide):
        (number, fields), (next_number, next_fields) = head[at], head[after]
        rest = head[after + 1 :]
        if _is_data(next_fields, rest) and not (hashed[at] and len(fields) != len(next_fields)):
            return at
        is_comment = hashed[at] and fields[0] != "#" and not all(hashed[at:])
        # In a short table, a first row of data may be unlike all the others.
        is_title = (
            next_number > number + 1
            or _filled(fields[1:]) < _filled(next_fields[1:])
            or (all(next_fields) and (len(rest) >= 20 or next_fields[-1].lower() in KIND_TITLES))
        )
        if not (is_comment or (is_title and _look_like_titles(next_fields, rest))):
            return at
    return wide[0]


def _look_like_titles(fields: list[str], below: list[Row]) -> bool:
    seen = {word for _, row in below for text in row for word in text.split()[-1:]}
    are_new = not any(text.split()[-1] in seen or is_number(text) for text in fields if text)
    return are_new and len(below) > 2 and 2 * sum(map(_is_type, fields)) < _filled(fields)


def _is_type(text: str) -> bool:
    return _TYPE.fullmatch(text) is not None


def _holds_numbers(words: list[str]) -> bool:
    present = [word for word in words[:30] if not says_missing(word)]
    return bool(present) and sum(map(is_number, present)) > 0.8 * len(present)


def _is_data(fields: list[str], below: list[Row], *, surely: bool = False) -> bool:
    """Whether a row is like those below it. A title is a word that its column does not repeat."""
    numbers = repeated = strangers = 0
    others = [row for _, row in below if row != fields] or [row for _, row in below]
    for place, text in enumerate(fields):
        words = [row[place] for row in others if place < len(row)]
        if text in MISSING_WORDS:
            continue
        if _holds_numbers(words):
            numbers += is_number(text)
            strangers += not is_number(text)
        elif text in words:
            repeated += 1
        else:
            strangers += len(words) > 3 and len(set(words)) <= len(words) / 2
    titled = fields[1:] if fields[0] == "" else fields
    counting = [str(place) for place in range(len(titled) + 1)]
    if len(titled) > 2 and titled in (counting[:-1], counting[1:]):
        return False  # the columns have numbers for names, as pandas gives them
    if surely:
        return not strangers and numbers + repeated >= max(2, len(fields) - 1)
    return repeated > strangers or (
        not strangers and 2 * (numbers + repeated) >= _filled(fields) > 0
    )


def _lists(text: str, words: list[str]) -> bool:
    """Orange may list a column's values in place of its type."""
    return " " in text and len(words) > 2 and {*text.split(), *MISSING_WORDS} >= set(words)


def _rows_about_columns(rows: list[Row]) -> tuple[int, dict[int, str], list[str]]:
    """Under a header may stand the columns' types and roles, as Orange saves them, or units."""
    roles: dict[int, str] = {}
    below, skipped = rows[0][0], []
    for at, (number, fields) in enumerate(rows[1:4], 1):
        fields, later = fields[: len(rows[0][1])], [row for _, row in rows[at + 1 :]]
        columns = [[row[p] for row in later if p < len(row)] for p in range(len(fields))]
        filled = [(text, words) for text, words in zip(fields, columns, strict=True) if text]
        if not (later and filled) or 2 * sum(text in words for text, words in filled) > len(filled):
            break
        if all(_is_type(text) or _lists(text, words[1:]) for text, words in filled):
            types = enumerate(fields)
            roles |= {p: "categories" for p, text in types if re.fullmatch(_CATEGORIES, text)}
        elif all(text.lower() in _ROLES for text, _ in filled):
            roles |= {p: _ROLES[t.lower()] for p, t in enumerate(fields) if _ROLES.get(t.lower())}
        elif not all(_holds_numbers(words) and not is_number(text) for text, words in filled):
            break
        below = number
        skipped.append(number)
    note = trn(
        "Row {rows} describes the columns, and is not data.",
        "Rows {rows} describe the columns, and are not data.",
        len(skipped),
        rows=listed(skipped),
    )
    return below, roles, [note] if skipped else []
