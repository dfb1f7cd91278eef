"""What the game asks of the place where it runs, and what that place asks of the game."""

import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from bioenv.drawing.canvas import Canvas
from bioenv.drawing.geometry import Rect, Vec
from bioenv.language import tr
from bioenv.play.host.events import Edited, Event, Key, Notice, Pasted
from bioenv.play.host.field import TextField
from bioenv.play.host.keys import LEAVING_A_FIELD
from bioenv.play.host.storage import Storage
from bioenv.play.host.worker import Worker

LONGEST_FRAME = 0.1  # seconds; the game does not leap ahead after a stall
LARGEST_FILE = 64 * 2**20
NOWHERE = Rect(0, 0, 0, 0)


class Control(NamedTuple):
    """Something on the screen that can be pressed, as a screen reader tells of it."""

    name: str
    label: str
    box: Rect


class Hosted(Protocol):
    def handle(self, event: Event) -> None: ...
    def update(self, seconds: float) -> None: ...
    def draw(self, canvas: Canvas) -> None: ...
    def may_close(self) -> bool: ...
    def close(self) -> None: ...


class Host(ABC):
    size: Vec  # in logical pixels
    density = 1.0  # pixels to a logical pixel
    touch = False  # whether the pointer is a finger
    reduced_motion = False
    language = "en"  # the system's
    in_browser = False
    background = True  # whether a worker's answer may come in a later frame

    def __init__(self, storage: Storage) -> None:
        self.storage = storage
        self.instance = os.urandom(3).hex()  # tells this window or tab from the others
        self.field: TextField | None = None
        self.clipboard = ""

    def agents(self) -> list[str]:
        """The names of those that can run here."""
        from bioenv.learning.lookup import agent_names

        return agent_names()

    def worker[Question, Answer](
        self, job: Callable[[Question], Answer]
    ) -> Worker[Question, Answer]:
        return Worker(job)

    def edit(self, field: TextField | None, box: Rect = NOWHERE) -> None:
        """Say in each frame which field takes what is typed, and where it is drawn."""
        self.field = field

    @abstractmethod
    def open_file(self, suffixes: Sequence[str] = ()) -> None:
        """Let the player pick a file. It comes as a `File`."""

    @abstractmethod
    def save_file(self, name: str, data: bytes) -> None:
        """A `Notice` says how it went."""

    def copy(self, text: str) -> None:
        self.clipboard = text

    def link(self, code: str) -> str:
        """What to hand to someone who should open this code."""
        return code

    def toggle_full_screen(self) -> None:  # noqa: B027
        pass

    def announce(self, text: str) -> None:  # noqa: B027
        """Have a screen reader say this."""

    def expose(self, controls: Sequence[Control], focused: str | None = None) -> None:  # noqa: B027
        """Say in each frame what a screen reader can press."""

    def set_language(self, code: str) -> None:  # noqa: B027
        """Say in which language a screen reader should speak."""

    def press(self, key: str) -> list[Event]:
        """The events that a key leads to, once the host and the field have had their turn."""
        field = self.field
        if key == "f11":
            self.toggle_full_screen()
        elif key == "ctrl+v":
            return self.type(self._paste()) if field else [Pasted(self._paste())]
        elif field is None or key in LEAVING_A_FIELD:
            return [Key(key)] if key else []
        elif key in ("ctrl+c", "ctrl+x"):
            self.copy(field.text[slice(*field.selection)] or field.text)
            return self.type("") if key == "ctrl+x" else []
        else:
            before = field.text
            field.press(key)
            return [Edited(field)] if field.text != before else []
        return []

    def type(self, text: str) -> list[Event]:
        if self.field is None:
            return []
        return [Edited(self.field) if self.field.insert(text) else too_long(self.field)]

    def _paste(self) -> str:
        return self.clipboard


def too_long(field: TextField) -> Notice:
    return Notice(tr("That text is too long. At most {count} letters fit.", count=field.limit))
