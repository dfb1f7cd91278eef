"""One frame of the game: events in, time on, picture out. It needs no window."""

import sys
import tempfile
from pathlib import Path

import numpy as np

from bioenv.drawing.canvas import Canvas
from bioenv.errors import BioenvError
from bioenv.play.host import Edited, Event, File, Host, Key, Notice, Pointer, TextField, Wheel
from bioenv.play.input import mouse
from bioenv.play.input.keyboard import Keyboard
from bioenv.play.input.spots import Spots
from bioenv.play.screen.layout import draw_screen
from bioenv.play.screen.page import Memory
from bioenv.play.state.autosave import Autosave, latest_autosave
from bioenv.play.state.file_dialogs import open_labels
from bioenv.play.state.game import Game
from bioenv.play.state.setup import Setup, make_setup
from bioenv.play.state.view import View


class App:
    def __init__(self, host: Host, setup: Setup | None = None, color_blind: bool = False) -> None:
        setup, live = setup or make_setup(), host.background
        self.host = host
        self.game = Game(setup, np.random.default_rng(None if live else setup.seed), live)
        view = self.view = View(self.game, color_blind, latest_autosave() if live else None)
        self.autosave = Autosave(setup.board.labels)
        self._field = TextField(limit=100_000)
        self.spots = Spots()
        self._memory = Memory()
        self._mouse, self._keyboard = mouse.Mouse(view), Keyboard(view)

    def handle(self, event: Event) -> None:
        view = self.view
        # Until the next frame, a dialog that has just opened or closed leaves stale spots.
        spots = self.spots if self.spots.dialog is view.dialog else Spots(self.spots.scale)
        try:
            if isinstance(event, Pointer | Wheel):
                self._mouse.handle(event, spots)
            elif isinstance(event, Key):
                self._mouse.let_go()
                self._keyboard.press(event.name, spots)
            elif isinstance(event, Edited) and view.dialog and (line := view.dialog.line):
                line.text, line.cursor, line.marked = event.field.text, event.field.caret, False
                view.dialog.edited()
            elif isinstance(event, File):
                self._mouse.let_go()
                with tempfile.TemporaryDirectory() as folder:
                    (path := Path(folder, event.name)).write_bytes(event.data)
                    open_labels(view, path)
            elif isinstance(event, Notice):
                view.tell(event.text)
        except BioenvError as error:
            if view.dialog:
                view.dialog.error = str(error)
            else:
                view.tell(str(error))
        if self.host.background:
            self.autosave.keep(self.game.history.board.labels)

    def update(self, seconds: float) -> None:
        self.view.time += seconds
        self.game.update(seconds)
        for pupil in self.game.pupils:
            if pupil.never_worked:
                raise BioenvError(pupil.trouble)

    def draw(self, canvas: Canvas) -> None:
        self.spots = draw_screen(canvas, self.view, self._memory)
        line = self.view.dialog.line if self.view.dialog else None
        if line and (line.text != self._field.text or self.host.field is None):
            self._field.set(line.text, line.marked)
        elif line:
            line.cursor = self._field.caret
        self.host.edit(self._field if line else None)

    def may_close(self) -> bool:
        return True

    def close(self) -> None:
        self.autosave.finish()
        self.game.close()
        if self.autosave.path:
            print(f"Your labels are kept in {self.autosave.path}", file=sys.stderr)
