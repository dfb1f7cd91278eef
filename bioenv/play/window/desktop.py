"""The host that is a pygame window."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import pygame

from bioenv.drawing.canvas import Canvas
from bioenv.drawing.cells import ICON, cell_picture
from bioenv.drawing.geometry import Point, Rect, Vec
from bioenv.drawing.raster import Raster, surface_of
from bioenv.language import system_language
from bioenv.play.host import Event, Host, Pointer, TextField, Wheel, Worker
from bioenv.play.host.events import Phase
from bioenv.play.host.interface import NOWHERE
from bioenv.play.window import files, keyboard
from bioenv.play.window.folder import FolderStorage, data_folder
from bioenv.play.window.process import ProcessWorker

SMALLEST = (360, 480)
# pygame cannot ask how much of the desktop is free. This leaves room, on both sides of a centred
# window, for a title bar and a taskbar or dock.
MARGINS = Vec(80, 150)
USUAL_HEIGHT = 1080  # X11 scales nothing, so a desktop twice this high is a dense one
WHEEL_STEP = 60
_PHASES: dict[int, Phase] = {
    pygame.MOUSEMOTION: "move",
    pygame.MOUSEBUTTONDOWN: "down",
    pygame.MOUSEBUTTONUP: "up",
    pygame.WINDOWLEAVE: "leave",
    pygame.WINDOWFOCUSLOST: "cancel",
}


class DesktopHost(Host):
    def __init__(self, size: Point) -> None:
        super().__init__(FolderStorage(data_folder()))
        desktop = Vec.of(pygame.display.get_desktop_sizes()[0])
        self._zoom = max(min(desktop) // USUAL_HEIGHT, 1)  # window units to a logical pixel
        room = desktop - MARGINS * self._zoom
        fitting = [int(min(side * self._zoom, most)) for side, most in zip(size, room, strict=True)]
        self._window = pygame.Window("bioenv", fitting, resizable=True, allow_high_dpi=True)
        self._window.minimum_size = tuple(map(min, SMALLEST, fitting, strict=True))
        self._window.set_icon(surface_of(cell_picture(ICON, 64)))
        pygame.key.set_repeat(400, 40)
        self.language = system_language()
        self.asked_to_close = self._full_screen = False
        self._painter, self._dialogs, self._pointer = Raster(), files.FileDialogs(), Vec(-1, -1)
        self._measure()

    def _measure(self) -> None:
        self.size = Vec.of(self._window.size) / self._zoom
        self.density = self._window.get_surface().width / self.size.x

    def events(self) -> Iterator[Event]:
        for event in pygame.event.get():
            yield from self._translate(event)
        yield from self._dialogs.poll()
        self._measure()

    def _translate(self, event: pygame.Event) -> Sequence[Event]:
        if event.type == pygame.QUIT:
            self.asked_to_close = True
        elif event.type in _PHASES and event.dict.get("button", 1) == pygame.BUTTON_LEFT:
            if "pos" in event.dict:
                self._pointer = Vec.of(event.pos) / self._zoom
                self.touch = event.dict.get("touch", False)
            return [Pointer(_PHASES[event.type], self._pointer, self.touch)]
        elif event.type == pygame.MOUSEWHEEL:
            return [Wheel(self._pointer, -event.precise_y * WHEEL_STEP)]
        elif event.type == pygame.KEYDOWN:
            return self.press(keyboard.name_of(event))
        elif event.type == pygame.TEXTINPUT:
            return self.type(event.text)
        elif event.type == pygame.DROPFILE:
            return [files.opened(Path(event.file))]
        return []

    def canvas(self) -> Canvas:
        self._painter.begin_on(self._window.get_surface())
        return Canvas(self._painter, self.density)

    def show(self) -> None:
        self._window.flip()

    def close(self) -> None:
        self._dialogs.close()
        self.storage.flush()
        self._window.destroy()

    def worker[Question, Answer](
        self, job: Callable[[Question], Answer]
    ) -> Worker[Question, Answer]:
        return ProcessWorker(job)

    def edit(self, field: TextField | None, box: Rect = NOWHERE) -> None:
        if field is not None and field is not self.field:  # an input method's list opens there
            pygame.key.set_text_input_rect(box.scaled(self._zoom))
        super().edit(field, box)

    def open_file(self, suffixes: Sequence[str] = ()) -> None:
        self._dialogs.open(suffixes)

    def save_file(self, name: str, data: bytes) -> None:
        self._dialogs.save(name, data)

    def copy(self, text: str) -> None:
        with suppress(pygame.error):  # another program holds the clipboard
            pygame.scrap.put_text(text)

    def _paste(self) -> str:
        with suppress(pygame.error):
            return pygame.scrap.get_text()
        return ""

    def toggle_full_screen(self) -> None:
        self._full_screen = not self._full_screen
        if self._full_screen:
            self._window.set_fullscreen(desktop=True)
        else:
            self._window.set_windowed()
