"""One frame of the game: events in, time on, picture out. It needs no window."""

import math
import sys
from collections.abc import Callable
from functools import lru_cache

import numpy as np

from bioenv.drawing.canvas import Canvas
from bioenv.drawing.geometry import Rect
from bioenv.errors import BioenvError
from bioenv.language import LANGUAGES, tr
from bioenv.play import host as events
from bioenv.play.host import Control, Event, Host
from bioenv.play.input.keyboard import Keyboard
from bioenv.play.input.pointer import Hand
from bioenv.play.input.spots import Spots
from bioenv.play.screen.layout import draw_screen
from bioenv.play.screen.page import Memory
from bioenv.play.state import files
from bioenv.play.state.dialog import Message
from bioenv.play.state.setup import Setup, make_setup
from bioenv.play.state.view import View


class App:
    def __init__(self, host: Host, setup: Setup | None = None) -> None:
        setup = setup or make_setup()
        self.host = host
        self.view = View(
            host, setup, np.random.default_rng(None if host.background else setup.seed)
        )
        self.spots = Spots()
        self._memory = Memory()
        self._hand, self._keyboard = Hand(self.view), Keyboard(self.view)
        self._trouble_told, self._warned = "", False
        self._open(setup)

    def _open(self, setup: Setup) -> None:
        view, course = self.view, self.view.course
        chosen = course.settings.get("language")
        view.speak(setup.language or (chosen if chosen in list(LANGUAGES) else self.host.language))
        if setup.mode is None and self.host.in_browser:  # a reload should lose nothing
            files.carry_on(view)
        if setup.assignment:
            course.assign(setup.assignment)
        if setup.mission:
            view.begin(setup.mission)
        elif setup.challenge:
            view.take_on(setup.challenge)
        else:
            view.switch(setup.mode or ("sandbox" if course.settings.get("sandbox") else "missions"))
        if course.set_aside:
            view.tell(tr("Your saved progress could not be read. It was set aside, not deleted."))

    def handle(self, event: Event) -> None:
        view, spots = self.view, self.spots
        # Until the next frame, another dialog, game or world leaves stale spots.
        fresh = spots.dialog is view.dialog and spots.setting == (view.game, view.game.world)
        view.moves += not (isinstance(event, events.Pointer) and event.phase == "move")
        self._change(self._handle, event, spots if fresh else Spots(spots.zoom))

    def _change[*Arguments](
        self, change: Callable[[*Arguments], None], *arguments: *Arguments
    ) -> None:
        """Change the state, tell the player what went wrong, and save the labels."""
        view = self.view
        game, world = view.game, view.game.world
        try:
            change(*arguments)
        except BioenvError as error:
            view.complain(str(error))
        if view.game is not game or view.game.world is not world:
            self._hand.let_go()
            view.forget_cells()
        view.autosave.keep(view.sandbox.board)

    def _handle(self, event: Event, spots: Spots) -> None:
        view = self.view
        match event:
            case events.Pointer():
                self._hand.handle(event, spots)
            case events.Wheel():
                for scroller in spots.scrollers(view.pointer):
                    view.scroll(scroller.name, event.pixels / spots.zoom)
            case events.Key():
                self._hand.let_go()
                view.tip_at = math.inf  # or a mouse that lies idle would cover the cells with a tip
                self._keyboard.press(event.name, spots)
            case events.Activated() if spot := spots.named(event.name):
                view.focus = spot.name
                if spot.press:
                    spot.press()
                elif spot.cell is not None:
                    view.pick(spot.cell, spot.box.center)
            case events.Edited() if view.dialog:
                view.focus = None
                view.dialog.edited()
            case events.File():
                self._hand.let_go()
                if not (view.dialog and view.dialog.take_file(event.name, event.data)):
                    files.open_file(view, event.name, event.data)
            case events.Opened():
                try:
                    files.open_code(view, event.code)
                except BioenvError as error:
                    view.show(Message(tr("This link cannot be opened"), str(error)))
            case events.Pasted() if view.dialog is None:
                files.open_code(view, event.text)
            case events.Notice():
                view.tell(event.text)

    def update(self, seconds: float) -> None:
        view = self.view
        view.time += seconds
        self._change(view.update, seconds)
        for pupil in view.sandbox.pupils:
            if pupil.never_worked and not self.host.in_browser:
                raise BioenvError(pupil.trouble)
        if self.host.storage.trouble != self._trouble_told:
            self._trouble_told = self.host.storage.trouble
            view.tell(self._trouble_told)

    def draw(self, canvas: Canvas) -> None:
        heard = self.spots.said
        spots = self.spots = draw_screen(canvas, self.view, self._memory)
        if news := [sentence for sentence in dict.fromkeys(spots.said) if sentence not in heard]:
            self.host.announce(" ".join(news))
        field, box = spots.typing or (None, canvas.area)
        self.host.edit(field, box.scaled(spots.zoom))
        usable = (s for s in spots.all if s.label and (s.press or s.nudge or s.cell is not None))
        controls = [_control(spot.name, spot.label, spot.box, spots.zoom) for spot in usable]
        self.host.expose(controls, self.view.focus)

    def may_close(self) -> bool:
        """Work that is on no disk gets one chance to be saved."""
        self.host.storage.flush()
        if self._warned or not self.host.storage.trouble:
            return True
        self._warned = True
        advice = tr("Save your labels or copy your result first, or close again to lose them.")
        self.view.show(Message(tr("Your work is not saved"), self.host.storage.trouble, advice))
        return False

    def close(self) -> None:
        self.view.close()
        self.host.storage.flush()
        key = self.view.autosave.key
        if key and (place := self.host.storage.place(key)):
            print(tr("Your labels are kept in {place}", place=place), file=sys.stderr)


@lru_cache(maxsize=512)
def _control(name: str, label: str, box: Rect, zoom: float) -> Control:
    return Control(name, label, box.scaled(zoom))
