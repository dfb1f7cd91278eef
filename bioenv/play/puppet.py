"""Plays the game with no window, through the same events that a mouse and a keyboard send."""

from collections.abc import Callable

from bioenv.drawing.encounter import ease
from bioenv.drawing.geometry import Vec
from bioenv.play.app import App
from bioenv.play.host import Event, Pointer
from bioenv.play.host.events import Phase
from bioenv.play.host.headless import HeadlessHost
from bioenv.play.state.game import Game
from bioenv.play.state.pupil import ROUNDS
from bioenv.play.state.setup import Setup


class Puppet:
    """Time passes in whole frames, and agents learn between two, so one script gives one film."""

    def __init__(self, setup: Setup | None, host: HeadlessHost, fps: float = 20) -> None:
        self.host = host
        self.app = App(host, setup)
        self.view = self.app.view
        self.pointer = Vec(host.size.x * 0.3, host.size.y * 0.4)
        self.on_frame: Callable[[], None] = lambda: None
        self._fps = fps
        self.wait()

    @property
    def game(self) -> Game:
        return self.view.game

    def wait(self, seconds: float = 0) -> None:
        """At least one frame."""
        for _ in range(max(round(seconds * self._fps), 1)):
            for _ in range(ROUNDS):
                self.game.teach()
            self.app.update(1 / self._fps)
            self.app.draw(self.host.canvas())
            self.on_frame()

    def send(self, *events: Event) -> None:
        for event in events:
            self.app.handle(event)

    def middle_of(self, name: str) -> Vec:
        spot = self.app.spots.named(name)
        if spot is None:
            raise LookupError(f"nothing on the screen is named {name!r}")
        return spot.box.center * self.app.spots.zoom

    def move(self, name: str, seconds: float = 0) -> None:
        start, steps = self.pointer, max(round(seconds * self._fps), 1)
        for step in range(steps):
            self.pointer = start.lerp(self.middle_of(name), ease((step + 1) / steps))
            self.send(Pointer("move", self.pointer, self.host.touch))
            self.wait()

    def button(self, phase: Phase) -> None:
        self.send(Pointer(phase, self.pointer, self.host.touch))

    def click(self, name: str, seconds: float = 0) -> None:
        self.move(name, seconds)
        self.button("down")
        self.button("up")
        self.wait()

    def drag(self, source: str, target: str, seconds: float = 0) -> None:
        self.move(source, seconds * 0.4)
        self.button("down")
        self.move(target, seconds * 0.6)
        self.button("up")
        self.wait()

    def leave(self) -> None:
        self.pointer = Vec(-99, -99)
        self.send(Pointer("leave", self.pointer))
