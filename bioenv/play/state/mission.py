"""A mission or a challenge on the screen. `bioenv.classwork` holds its rules and judges it."""

from dataclasses import dataclass, replace
from functools import lru_cache

from bioenv.classwork.attempt import Attempt
from bioenv.classwork.challenge import Challenge
from bioenv.classwork.life import live
from bioenv.classwork.mission import Mission
from bioenv.classwork.pilots import person
from bioenv.classwork.verdict import Verdict, judge
from bioenv.errors import BioenvError
from bioenv.language import current_language
from bioenv.play.host import Host
from bioenv.play.state.board import Board, History
from bioenv.play.state.course import Course
from bioenv.play.state.game import Game
from bioenv.play.state.pupil import Pupil
from bioenv.play.state.run import Life, Run
from bioenv.rules import Rule

IN_SIGHT = 0.4  # of the swim, from where the player may act on a cell
DUEL_SPEED, ALONE_SPEED = 1.5, 8  # the second once the person's virus has died
SLOW_CELLS, TOP_SPEED = 3, 4  # a run starts slowly enough to follow, and then gathers speed


@dataclass(frozen=True)
class Hearing:
    attempt: Attempt
    language: str  # so that another one asks for the verdict's words again


def hear(hearing: Hearing) -> Verdict:
    return judge(hearing.attempt)


class Staff:
    """The workers that one mission after another uses, as starting one takes a second."""

    def __init__(self, host: Host) -> None:
        self.pupil, self.judge = Pupil("mlp", host), host.worker(hear)
        self.works_ahead = host.background

    def close(self) -> None:
        self.pupil.close()
        self.judge.close()


class MissionGame(Game):
    history: History[Attempt]

    def __init__(
        self, mission: Mission, course: Course, staff: Staff, challenge: Challenge | None = None
    ) -> None:
        super().__init__()
        self.mission, self.challenge, self.duel = mission, challenge, mission.duel
        attempt = Attempt.start(mission) if mission.duel else course.progress.resume(mission)
        self.history = History(attempt)
        self.pupils = (staff.pupil,)
        self.verdict: Verdict | None = None  # of the attempt that was last started
        self.last_life: Life | None = None  # of the last run that came to its end
        self._course, self._staff = course, staff
        self._started: Attempt | None = None  # with the moves of a duel so far
        self._kept = attempt
        self._recorded = False

    @property
    def attempt(self) -> Attempt:
        return self.history.now

    @property
    def board(self) -> Board:
        return _board_of(self.mission.dealt, self.attempt.labels)

    @property
    def finished(self) -> bool:
        """Whether there is a verdict to show."""
        return self.verdict is not None and self.verdict.finished and not self.running

    @property
    def can_be_handed_in(self) -> bool:
        return self.challenge is None or self.mission == self.challenge.mission

    @property
    def changed_since_the_verdict(self) -> bool:
        return self.verdict is not None and self.verdict.attempt != self.attempt

    @property
    def relearning(self) -> bool:
        """Whether the virus in the body has left the network on the screen behind."""
        return self.running and bool(self.attempt.setting("memory"))

    @property
    def judging(self) -> bool:
        return self._started is not None and self.verdict is None

    @property
    def won(self) -> bool:
        return self.finished and self.verdict is not None and self.verdict.won

    @property
    def truth(self) -> Rule | None:
        return self.mission.rule if self.won or (self.finished and self.challenge) else None

    @property
    def secret(self) -> bool:
        return self.duel and self.truth is None

    @property
    def waits_for_person(self) -> bool:
        run = self.run
        return self.duel and run is not None and run.cell_before(run.lives[0]) is not None

    @property
    def pace(self) -> float:
        if self.duel:
            return DUEL_SPEED if self.waits_for_person else ALONE_SPEED
        age = self.run.age if self.run else 0
        return self.speed * min(1.2 + max(age - SLOW_CELLS, 0) * 0.4, TOP_SPEED)

    @property
    def can_start(self) -> bool:
        return bool(self.attempt.labels) and not self.judging

    @property
    def can_undo(self) -> bool:
        return super().can_undo and not self.running

    def can_label(self, cell: int) -> bool:
        by_hand = self.mission.labelling != "lab" or cell in self.attempt.kind_of
        return by_hand and not self.running and self.attempt.can_label(cell)

    def can_ask_lab(self, cell: int) -> bool:
        is_new = cell not in self.board.kind_of
        return self.mission.labelling == "lab" and is_new and not self.running

    def label(self, cell: int, kind: int | None) -> None:
        if not self.running:
            self.history.push(self.attempt.label(cell, kind))

    def ask_lab(self, cell: int) -> None:
        self.history.push(self.attempt.ask_lab(cell))

    def set_knob(self, name: str, value: float) -> None:
        if not self.running:
            self.history.push(self.attempt.set(name, value))

    def stop_near(self, epoch: int) -> None:
        """Where the player chooses the last epoch, a tap on the error curves does that too."""
        for knob in self.mission.knobs:
            if knob.name == "epoch":
                self.set_knob(knob.name, min(knob.values, key=lambda value: abs(value - epoch)))

    def start_over(self) -> None:
        self.stop()
        self.history.push(Attempt.start(self.mission))

    def start(self) -> None:
        self.stop()
        self._started = self.attempt
        self.pupils[0].show_epoch(None)
        self.teach()

    def stop(self) -> None:
        if self.duel and self._started and self._started.actions and not self._recorded:
            self._course.record(self._duel_so_far())  # giving up counts, or peeking would be free
        if self.run and self.run.over:
            self.last_life = self.run.lives[0]
        super().stop()
        self._started, self.verdict, self._recorded = None, None, False

    def act(self, action: int) -> None:
        """The person's move in a duel."""
        run = self.run
        in_sight = run is not None and run.acted is None and run.swum > IN_SIGHT
        if run and in_sight and self.waits_for_person and self._started:
            self._started = self._started.act(action)
            run.act([action, self._rival_action(run)])
            if self._duel_is_over:
                self.verdict, self._recorded = self._duel_so_far(), True
                self._course.record(self.verdict)

    def _duel_so_far(self) -> Verdict:
        """The machine's life is known from the start, so this needs no worker."""
        assert self._started is not None
        assert self.verdict is not None
        life = live(self.mission, person(self._started.actions))
        return replace(self.verdict, attempt=self._started, life=life)

    @property
    def _duel_is_over(self) -> bool:
        return self.run is not None and self.run.lives[0].over

    def _rival_action(self, run: Run) -> int:
        assert self.verdict is not None
        assert self.verdict.rival is not None
        meetings = self.verdict.rival.meetings
        return meetings[min(run.age, len(meetings) - 1)].action

    def _act(self, run: Run) -> None:
        if not self.duel:
            assert self.verdict is not None
            assert self.verdict.life is not None
            run.act([self.verdict.life.meetings[run.age].action])
        elif not self.waits_for_person:
            run.act([0, self._rival_action(run)])

    def teach(self) -> None:
        attempt, pupil = self.attempt, self.pupils[0]
        if attempt is not self._kept:
            self._kept = attempt
            self._course.keep(attempt)
        tried = self.hovering if self.mission.labelling != "lab" else None
        board = self.board.label(*tried) if tried else self.board
        pupil.agent, pupil.kept_epoch = attempt.agent, attempt.epoch
        pupil.study(board.labels, self.mission.seed)
        if self._started and self.verdict is None:
            self._hear(self._started)
        elif self._staff.works_ahead and not self._started and pupil.explained:
            if attempt.waiting and len(attempt.labels) != 1:  # one is enough to load the network
                return
            self._staff.judge.want(Hearing(attempt, current_language()))  # so Start is instant

    def _hear(self, attempt: Attempt) -> None:
        judge, hearing = self._staff.judge, Hearing(attempt, current_language())
        judge.want(hearing)
        if judge.answered != hearing:
            return
        if judge.answer is None:
            self.stop()
            raise BioenvError(judge.error)
        verdict = self.verdict = judge.answer
        if not self.duel:
            self._course.record(verdict)
        if verdict.life:
            self.run = Run(self.mission.make_env, len(self.players), self.mission.seed)


_board_of = lru_cache(maxsize=2)(Board)
