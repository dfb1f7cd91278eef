"""Opening the window, and its frames."""

import gc
import os
import sys
from collections.abc import Callable

import pygame

from bioenv.drawing.geometry import Point
from bioenv.play.host import Host, Hosted
from bioenv.play.host.interface import LONGEST_FRAME
from bioenv.play.window.desktop import DesktopHost

FPS = 60


def _open_display() -> None:
    # Windows then counts in points and gives all its pixels, as macOS does, and does not blur.
    os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
    os.environ.setdefault("SDL_IME_SHOW_UI", "1")
    os.environ.setdefault("SDL_VIDEO_X11_WMCLASS", "bioenv")  # or a dock says "__main__.py"
    pygame.display.init()


def has_display() -> bool:
    named = any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"))
    if sys.platform == "linux" and not named:  # or SDL complains, or takes over the console
        return False
    try:
        _open_display()
    except pygame.error:
        return False
    return pygame.display.get_driver() not in ("dummy", "offscreen", "evdev")


class Window[App: Hosted]:
    def __init__(self, make_app: Callable[[Host], App], size: Point) -> None:
        _open_display()
        self.host = DesktopHost(size)
        self.app = make_app(self.host)
        self._draw()  # before any worker starts, and takes its share of the processor
        gc.freeze()  # sweeping all that the imports made would cost a whole frame now and then

    def frame(self, seconds: float) -> bool:
        """Returns whether the window stays open."""
        host, app = self.host, self.app
        for event in host.events():
            app.handle(event)
        if host.asked_to_close and app.may_close():
            return False
        host.asked_to_close = False
        app.update(min(seconds, LONGEST_FRAME))
        self._draw()
        return True

    def _draw(self) -> None:
        self.app.draw(self.host.canvas())
        self.host.show()

    def close(self) -> None:
        try:
            self.app.close()
        finally:
            self.host.close()


def play(make_app: Callable[[Host], Hosted], size: Point) -> None:
    window, clock = Window(make_app, size), pygame.Clock()
    try:
        while window.frame(clock.tick(FPS) / 1000):
            pass
    finally:
        window.close()
