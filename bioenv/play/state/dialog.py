"""What a dialog is made of. The screen lays the parts out one below another, and scrolls them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from bioenv.body import Body
from bioenv.language import tr
from bioenv.play.host import TextField
from bioenv.rules import Rule
from bioenv.world import World

Tone = Literal["plain", "muted", "alarm", "good", "heading"]


@dataclass(frozen=True)
class Words:
    text: str
    tone: Tone = "plain"


@dataclass(frozen=True)
class Option:
    name: str
    label: str
    pick: Callable[[], object] | None  # greyed without
    on: bool = False
    detail: str = ""
    kind: int | None = None  # whose colour it has
    value: tuple[str, str] | None = None  # an attribute and value of the cells, to draw instead


@dataclass(frozen=True)
class Buttons:
    options: Sequence[Option]
    caption: str = ""


@dataclass(frozen=True)
class Tiles:
    """Options with their details, in as many columns as fit. Those that are on get a tick."""

    options: Sequence[Option]


@dataclass(frozen=True)
class Entry:
    name: str
    field: TextField


@dataclass(frozen=True)
class Pairs:
    rows: Sequence[tuple[str, str]]


@dataclass(frozen=True)
class Pictured:
    rule: Rule


@dataclass(frozen=True)
class Payoffs:
    world: World
    body: Body


Part = Words | Buttons | Tiles | Entry | Pairs | Pictured | Payoffs


class Dialog:
    heading = ""  # in English
    width = 640
    error = ""
    field: TextField | None = None  # the one that typing goes to
    tapped = False  # whether the player has picked a field

    @property
    def title(self) -> str:
        return tr(self.heading)

    def parts(self) -> Iterable[Part]:
        raise NotImplementedError

    def actions(self) -> list[Option]:
        """The buttons at the foot. Enter presses the last."""
        return []

    def update(self) -> None:
        """Called once a frame."""

    def edited(self) -> None:
        self.error = ""

    def take_file(self, name: str, data: bytes) -> bool:
        """Returns whether the dialog had a use for a file that was dropped or picked."""
        return False


class Message(Dialog):
    width = 520

    def __init__(self, title: str, *content: str | Part, action: Option | None = None) -> None:
        self._title, self._content, self._action = title, content, action

    @property
    def title(self) -> str:
        return self._title

    def parts(self) -> Iterable[Part]:
        return (Words(part) if isinstance(part, str) else part for part in self._content)

    def actions(self) -> list[Option]:
        return [self._action] if self._action else []
