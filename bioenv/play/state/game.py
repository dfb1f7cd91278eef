"""What every way to play has in common: a board, agents that learn from it, and a run."""

from abc import ABC, abstractmethod
from typing import Any

from bioenv.play.state.board import Board, History
from bioenv.play.state.pupil import Pupil
from bioenv.play.state.run import Run
from bioenv.rules import Rule
from bioenv.world import World

SPEEDS = (0.5, 1, 2, 4, 8, 30, 100)
SKIPPED_A_FRAME = 20  # cells


class Game(ABC):
    """The sandbox and the missions fill this in. The screens know little else of either."""

    history: History[Any]
    pupils: tuple[Pupil, ...]
    duel = False  # whether the person steers a virus
    drifting = False

    def __init__(self) -> None:
        self.speed: float = 1
        self.hovering: tuple[int, int] | None = None  # a cell that is held over a zone, the zone
        self.run: Run | None = None

    @property
    @abstractmethod
    def board(self) -> Board: ...

    @property
    @abstractmethod
    def truth(self) -> Rule | None:
        """The rule, if the player may see it."""

    @property
    @abstractmethod
    def can_start(self) -> bool: ...

    @abstractmethod
    def can_label(self, cell: int) -> bool: ...

    @abstractmethod
    def label(self, cell: int, kind: int | None) -> None: ...

    @abstractmethod
    def start(self) -> None: ...

    @abstractmethod
    def teach(self) -> None:
        """Ask the workers for whatever is out of date."""

    @abstractmethod
    def _act(self, run: Run) -> None:
        """Let each virus act on the cell before it, if its action is known."""

    @property
    def world(self) -> World:
        return self.board.world

    @property
    def players(self) -> tuple[Pupil | None, ...]:
        """Who steers each virus. None is the person."""
        return (None, *self.pupils) if self.duel else self.pupils

    @property
    def running(self) -> bool:
        return self.run is not None and not self.run.over

    @property
    def secret(self) -> bool:
        """Whether what the agent thinks is hidden from the player."""
        return False

    @property
    def waits_for_person(self) -> bool:
        return False

    @property
    def pace(self) -> float:
        return self.speed

    @property
    def can_undo(self) -> bool:
        return bool(self.history.past)

    def kind_by_truth(self, cell: int) -> int | None:
        return None if self.truth is None else int(self.truth.kinds[cell])

    def stop(self) -> None:
        self.run = self.hovering = None

    def change_speed(self, steps: int) -> None:
        self.speed = SPEEDS[min(max(SPEEDS.index(self.speed) + steps, 0), len(SPEEDS) - 1)]

    def toggle_play(self) -> None:
        if self.run is None or self.run.over:
            self.start()
        elif not self.duel:
            self.run.playing, self.run.skipping = not self.run.playing, False

    def single_step(self) -> None:
        if not self.running:
            self.start()
        if self.run:
            self.run.single_step()

    def skip(self) -> None:
        if self.run:
            self.run.skip()

    def update(self, seconds: float) -> None:
        self.teach()
        for pupil in self.pupils:
            pupil.advance_replay(seconds)
        if (run := self.run) is None:
            return
        for _ in range(SKIPPED_A_FRAME if run.skipping else 1):
            run.advance(10 if run.skipping else seconds * self.pace)
            if run.wants_actions and not run.over:
                self._act(run)
