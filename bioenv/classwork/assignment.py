"""What a teacher hands out: missions, a challenge or both, as a code, a link or a file."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import unquote, urldefrag

from bioenv.cells import CELL_WORLD
from bioenv.classwork import codes
from bioenv.classwork.challenge import (
    ALPHABET,
    Challenge,
    check_character,
    digits_of,
    letters_of,
    number_of,
)
from bioenv.classwork.mission import Mission
from bioenv.classwork.missions import MISSIONS
from bioenv.classwork.own import OwnChallenge, own_challenge
from bioenv.errors import BioenvError, quote, suggest
from bioenv.files import read_bytes
from bioenv.language import in_every_language, later, tr
from bioenv.words import find_name
from bioenv.world import World

VERSION = 1
FILE_HEADER = "bioenv assignment"
MAX_FILE = 2**20  # bytes
_LONG_CODE = re.compile(rf"TASK([0-9]{{1,3}}){codes.DASH}", re.IGNORECASE)
_MISSIONS_CODE = 6  # characters: M, one bit for each mission in three digits, and two checks


@dataclass(frozen=True)
class Assignment:
    mission_ids: tuple[str, ...]
    challenge: Challenge | OwnChallenge | None

    @classmethod
    def of(
        cls, mission_ids: Iterable[str] = (), challenge: Challenge | OwnChallenge | None = None
    ) -> Assignment:
        chosen = set(map(_mission_id, mission_ids))
        if not chosen and challenge is None:
            raise BioenvError(tr("An assignment needs a mission or a challenge."))
        return cls(tuple(name for name in MISSIONS if name in chosen), challenge)

    @property
    def missions(self) -> tuple[Mission, ...]:
        chosen = tuple(MISSIONS[name] for name in self.mission_ids)
        return (*chosen, self.challenge.mission) if self.challenge else chosen

    @property
    def code(self) -> str:
        """Short enough to read out, unless it has to hold a teacher's own rule or table."""
        if isinstance(own := self.challenge, OwnChallenge):
            letters = codes.pack([self.mission_ids, own.rule or "", own.seed, own.table or {}])
            return f"TASK{VERSION}-{letters}"
        chosen = sum(1 << place for place, name in enumerate(MISSIONS) if name in self.mission_ids)
        parts = (_missions_code(chosen) if chosen else "", own.code if own else "")
        return "-".join(filter(None, parts))

    @property
    def can_be_typed(self) -> bool:
        return not isinstance(self.challenge, OwnChallenge)

    def link(self, site: str) -> str:
        """The code stands after the #, which a browser never sends to the site."""
        return f"{urldefrag(site.strip()).url}#{self.code}"

    @property
    def file_text(self) -> str:
        return f"{FILE_HEADER}\n{self.code}\n"


def choose_missions(text: str) -> list[str]:
    """The ids that a teacher means by words such as "1-3, 5 costs", or "all"."""
    ids, chosen = list(MISSIONS), []
    for word in re.findall(r"[^\s,;]+", re.sub(r"\s*[-\u2013]\s*", "-", text)):
        if numbers := re.fullmatch(r"([0-9]{1,9})(?:-([0-9]{1,9}))?", word):
            first, last = int(numbers[1]), int(numbers[2] or numbers[1])
            if not 1 <= first <= last <= len(ids):
                raise BioenvError(
                    tr(
                        "The missions are numbered from 1 to {count}, not {word}.",
                        count=len(ids),
                        word=word,
                    )
                )
            chosen += ids[first - 1 : last]
        elif find_name(word, in_every_language(later("all"))) is not None:
            chosen += ids
        else:
            chosen.append(_mission_id(word))
    return chosen


def _mission_id(word: str) -> str:
    ids = list(MISSIONS)
    if (place := find_name(word, ids)) is None:
        problem = tr("There is no mission {name}.", name=quote(word))
        raise BioenvError(f"{problem} {suggest(word, ids)}")
    return ids[place]


def is_assignment_file(contents: bytes) -> bool:
    return FILE_HEADER.encode() in contents[:80].replace(b"\0", b"")  # UTF-16 too


def read_assignment(text: str) -> Assignment:
    """The assignment in a code, a link or the text of a file. A challenge's code is one too."""
    if len(text) > codes.MAX_TEXT:
        raise BioenvError(tr("This is too long to be an assignment."))
    code = unquote(text).rpartition("#")[2].rpartition(FILE_HEADER)[2]
    if start := _LONG_CODE.search(code):
        return _read_long(int(start[1]), code[start.end() :])
    code = re.split("[?&]", code.strip())[0]  # apps add their tracking to a link
    letters = letters_of(code)
    if len(letters) < _MISSIONS_CODE:
        return Assignment.of((), Challenge.from_code(code))
    head, rest = letters[:_MISSIONS_CODE], letters[_MISSIONS_CODE:]
    chosen = number_of(head[1:4])
    if head != _missions_code(chosen):
        raise BioenvError(
            tr("{code} is no assignment code. Check its letters and digits.", code=quote(code))
        )
    if chosen >> len(MISSIONS):
        raise _too_new()
    names = [name for place, name in enumerate(MISSIONS) if chosen >> place & 1]
    return Assignment.of(names, Challenge.from_code(rest) if rest else None)


def open_assignment(source: str) -> Assignment:
    """As `read_assignment`, for a command line, where `source` may also name a file."""
    # pathlib would raise on a code that is too long for a file's name.
    if os.path.isfile(os.path.expanduser(source)) or source.lower().endswith(".txt"):  # noqa: PTH111, PTH113
        return read_assignment(codes.text_of(read_bytes(source, MAX_FILE)))
    try:
        return read_assignment(source)
    except BioenvError as error:
        if _LONG_CODE.search(source) or "#" in source:
            raise
        advice = tr("If you meant a file, give its whole name, with an ending such as .txt.")
        raise BioenvError(f"{error} {advice}") from error


def find_mission(name: str) -> Mission:
    """The mission with this id. That of a teacher's table is known only to its assignment."""
    if name in MISSIONS:
        return MISSIONS[name]
    if found := re.fullmatch(r"challenge/(\w+)", name):
        return Challenge.from_code(found[1]).mission
    if found := re.fullmatch(r"rule/([0-9]{1,10})/(.+)", name, re.DOTALL):
        return own_challenge(found[2], seed=int(found[1])).mission
    if name.startswith("table/"):
        raise BioenvError(tr("To mark a challenge on your own table, give its assignment too."))
    raise BioenvError(tr("This version of the game has no mission {name}.", name=quote(name)))


def _missions_code(chosen: int) -> str:
    digits = digits_of(chosen, 3)
    letters = "".join(ALPHABET[digit] for digit in digits)
    return f"M{letters}{check_character(digits)}{check_character(digits[::-1])}"


def _read_long(version: int, letters: str) -> Assignment:
    if version != VERSION:
        raise _too_new()
    try:
        names, rule, seed, table = codes.typed(codes.unpack(letters), list, str, int, dict)
        codes.typed(names, *[str] * len(names))
    except ValueError as error:
        message = tr("This assignment was cut short or changed. Ask for it again.")
        raise BioenvError(message) from error
    if not set(names) <= set(MISSIONS):
        raise _too_new()
    own = OwnChallenge(rule or None, World.from_dict(table) if table else CELL_WORLD, seed)
    own.mission  # noqa: B018  refuses a bad rule now, and not in the middle of play
    return Assignment.of(names, own)


def _too_new() -> BioenvError:
    return BioenvError(tr("This assignment comes from a newer version of the game."))
