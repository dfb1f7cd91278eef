"""Which game the player is in, and what they are looking at and holding."""

from dataclasses import replace
from typing import Literal

import numpy as np

from bioenv.classwork.assignment import Assignment
from bioenv.classwork.challenge import Challenge
from bioenv.classwork.mission import Mission
from bioenv.drawing.geometry import Vec
from bioenv.language import set_language
from bioenv.play.host import Host
from bioenv.play.state.autosave import Autosave
from bioenv.play.state.course import Course
from bioenv.play.state.dialog import Dialog
from bioenv.play.state.errand import Errand
from bioenv.play.state.game import Game
from bioenv.play.state.mission import MissionGame, Staff
from bioenv.play.state.pupil import Pupil
from bioenv.play.state.run import Life
from bioenv.play.state.sandbox import Sandbox
from bioenv.play.state.setup import Mode, Setup
from bioenv.play.state.shape import shape_of

Layer = Literal["prediction", "truth", "mistakes"]
LAYERS: tuple[Layer, ...] = ("prediction", "truth", "mistakes")
Panel = Literal["map", "inside"]
PANELS: tuple[Panel, ...] = ("map", "inside")
NOWHERE = Vec(-1, -1)


class View:
    def __init__(self, host: Host, setup: Setup, dealer: np.random.Generator) -> None:
        self.host, self.dealer = host, dealer
        self._opponent = setup.agent if setup.mode == "challenge" else "mlp"
        self.course = Course(host.storage)
        self.autosave = Autosave(host.storage, host.instance, setup.board)
        self.sandbox = Sandbox(setup, host, dealer)
        self.staff = Staff(host)
        self.errand = Errand(host)
        self.game: Game = self.sandbox
        self.color_blind = setup.color_blind or self.course.settings.get("color_blind") is True
        self.flowing = not host.reduced_motion  # a still body also makes a GIF much smaller
        self.time = 0.0
        self.moves = 0  # counts whatever the player has done, but for moving the pointer

        self.pointer = NOWHERE
        self.tip_at = 0.0  # the time from which the pointer counts as resting
        self.pointed: int | None = None  # the cell under the pointer
        self.dragged: int | None = None
        self.selected: int | None = None
        self.menu_at: Vec | None = None  # where the selected cell's card is open
        self.focus: str | None = None  # the control that Tab has reached
        self.specimen: int | None = None  # the cell being put together for the lab

        self.dialog: Dialog | None = None
        self.compact = shape_of(host.size)[0] != "wide"  # with room for one panel only
        self.panels: list[Panel] = []  # those that are open, the latest last
        self._mapped = False  # the map opens by itself once, after the sandbox's first run
        self.player = 0  # whose brain and report are shown
        self.layer: Layer = "prediction"
        self.square: tuple[Life, tuple[int, int]] | None = None  # of that life's confusion matrix
        self.pages: dict[str, int] = {}  # of the lists that overflow
        self.scrolled: dict[str, float] = {}
        self.notice, self.notice_until = "", 0.0

    @property
    def mission(self) -> MissionGame | None:
        return self.game if isinstance(self.game, MissionGame) else None

    @property
    def mode(self) -> Mode:
        if self.mission:
            return "challenge" if self.mission.challenge else "missions"
        return "race" if self.sandbox.race else "sandbox"

    @property
    def shown(self) -> int:
        return min(self.player, len(self.game.players) - 1)

    @property
    def pupil(self) -> Pupil:
        return self.game.players[self.shown] or self.game.pupils[0]

    @property
    def life(self) -> Life | None:
        return self.game.run.lives[self.shown] if self.game.run else None

    @property
    def offer(self) -> int | None:
        """The cell that the sandbox asks about: one that the labels leave open, if any is."""
        guess = self.sandbox.guess
        question = guess.found.question if guess else None
        cell = self.pupil.offer if question is None else question
        return None if self.mission or cell in self.game.board.kind_of else cell

    @property
    def next_to_label(self) -> int | None:
        """The cell that a digit, or a tap on a zone, would label."""
        if self.selected is not None or self.game.run:
            return self.selected
        return next(iter(self.game.board.waiting), None)

    @property
    def in_hand(self) -> int:
        """The cell whose way through the agent is shown."""
        run, board = self.game.run, self.game.board
        met = run.cell_before(run.eldest) if run else None
        choices = (self.dragged, self.pointed, self.selected, met, self.next_to_label)
        last = (board.labels.cells or board.dealt or (int(board.world.spawnable[0]),))[-1]
        return next((cell for cell in choices if cell is not None), last)

    def switch(self, mode: Mode) -> None:
        if mode == "missions":
            self.begin(self.course.where_to_go_on())
        elif mode == "challenge":
            self.draw_challenge("easy")
        else:
            self._enter(self.sandbox)
            self.sandbox.set_race(mode == "race")

    def begin(self, mission: Mission, challenge: Challenge | None = None) -> None:
        self._enter(MissionGame(mission, self.course, self.staff, challenge))
        self.course.remember("mission", mission.id)
        self.panels = [] if self.compact else [p for p in PANELS if p in mission.shows]

    def take_on(self, challenge: Challenge) -> None:
        mission = challenge.mission
        if self._opponent != mission.agent:  # it is then another mission, and cannot be handed in
            mission = replace(mission, id=f"{mission.id}/{self._opponent}", agent=self._opponent)
        self.begin(mission, challenge)

    def draw_challenge(self, difficulty: str) -> None:
        self.take_on(Challenge.draw(self.dealer, difficulty))

    def take_assignment(self, assignment: Assignment) -> None:
        self.course.assign(assignment)
        self.switch("missions")

    def _enter(self, game: Game) -> None:
        self.game.stop()
        if game is not self.game:
            self.game, self.panels = game, []
        self.dialog = self.focus = self.specimen = None
        self.notice = ""
        self.player, self.layer, self.pages, self.scrolled = 0, "prediction", {}, {}
        self.select(None)
        self.course.remember("sandbox", game is self.sandbox)

    def show(self, dialog: Dialog | None) -> None:
        self.dialog, self.focus = dialog, None
        self.scrolled.pop("dialog", None)

    def toggle(self, panel: Panel) -> None:
        others = [] if self.compact else [other for other in self.panels if other != panel]
        self.panels = others if panel in self.open_panels else [*others, panel]

    @property
    def open_panels(self) -> list[Panel]:
        return self.panels[-1:] if self.compact else self.panels

    def speak(self, language: str) -> None:
        set_language(language)
        self.host.set_language(language)
        self.notice = ""

    def select(self, cell: int | None, menu_at: Vec | None = None) -> None:
        self.selected, self.menu_at, self.pointed = cell, menu_at, None

    def pick(self, cell: int | None, at: Vec) -> None:
        """A tap on a cell. One that waits in the body opens its card only at a second tap."""
        waits = cell in self.game.board.waiting and not self.game.run
        self.select(cell, None if waits and cell != self.selected else at)
        self.specimen = cell

    @property
    def for_the_lab(self) -> int:
        choices = (self.selected, self.specimen, int(self.game.world.spawnable[0]))
        return next(cell for cell in choices if cell is not None)

    def ask_lab(self, cell: int) -> None:
        assert self.mission is not None
        self.mission.ask_lab(cell)
        self.specimen, self.selected, self.menu_at = cell, None, None

    def play(self) -> None:
        """What Space does: whatever comes next."""
        game = self.mission
        over = game and not game.duel and game.finished and not game.changed_since_the_verdict
        if game and over and game.won and (following := self.course.next_mission(game.mission)):
            self.begin(following)
        elif over:
            self.game.stop()
        else:
            self.game.toggle_play()
        self.select(None)
        if self.compact:
            self.panels = []

    def forget_cells(self) -> None:
        """The world may have changed, and with it what an id means."""
        self.selected = self.menu_at = self.pointed = self.specimen = None
        self.game.stop()
        self.game.teach()

    @property
    def earlier(self) -> str | None:
        """The autosave that "last time" brings back."""
        return self.autosave.last_time(self.sandbox.world)

    def scroll(self, name: str, distance: float) -> None:
        self.scrolled[name] = self.scrolled.get(name, 0) + distance
        self.focus = None

    def choose(self, kind: int | None) -> None:
        """What a digit does: act in a duel, and otherwise label a cell."""
        if kind is not None and kind >= self.game.world.n_kinds:
            return
        if self.mission and self.mission.duel:
            if kind is not None:
                self.mission.act(kind)
        elif (cell := self.next_to_label) is not None:
            self.select(None)
            self.game.label(cell, kind)

    def update(self, seconds: float) -> None:
        self.errand.update()
        run, was_running = self.game.run, self.game.running
        self.game.update(0 if self.dialog else seconds)
        if run and was_running and run.over and not (self.mission or self.compact or self._mapped):
            self.panels, self._mapped = ["map", *(p for p in self.panels if p != "map")], True
        if self.dialog:
            self.dialog.update()

    def complain(self, problem: str) -> None:
        if problem.partition(" ")[0].isalpha():  # and not a file's name
            problem = problem[0].upper() + problem[1:]
        if self.dialog:
            self.dialog.error = problem
        else:
            self.tell(problem)

    def tell(self, notice: str) -> None:
        self.notice, self.notice_until = notice, self.time + 3 + len(notice) / 20

    def close(self) -> None:
        self.game.stop()
        self.sandbox.close()
        self.staff.close()
        self.errand.cancel()
