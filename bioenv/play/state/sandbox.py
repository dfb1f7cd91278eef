"""Free play: the player's own labels, and a body that judges only what it can know."""

from dataclasses import replace
from functools import partial

import numpy as np

from bioenv.envs.body import BodyEnv
from bioenv.envs.drift import BodyDriftEnv
from bioenv.errors import BioenvError
from bioenv.labels import Labels
from bioenv.language import tr
from bioenv.learning.measures import accuracy
from bioenv.play.host import Host
from bioenv.play.state.board import Board, History
from bioenv.play.state.game import Game
from bioenv.play.state.guess import Guess, guess_rule
from bioenv.play.state.pupil import ROUNDS, Pupil
from bioenv.play.state.run import Run
from bioenv.play.state.setup import Setup
from bioenv.rules import Rule
from bioenv.tasks import Task


class Sandbox(Game):
    """`dealer` draws new cells."""

    history: History[Board]

    def __init__(self, setup: Setup, host: Host, dealer: np.random.Generator) -> None:
        super().__init__()
        self.history = History(setup.board)
        self.drifting, self.seed = setup.drift, setup.seed
        self._dealer = dealer
        self._pupils = Pupil(setup.agent, host), Pupil(setup.rival, host)
        self._guesser = host.worker(guess_rule)
        self.set_race(setup.mode == "race")

    @property
    def board(self) -> Board:
        return self.history.now

    @property
    def race(self) -> bool:
        return len(self.pupils) > 1

    @property
    def guess(self) -> Guess | None:
        """What the body makes of the labels, if no rule is given. It lags some milliseconds."""
        asked = self._guesser.answered
        fits = self.board.labels and asked is not None and asked.world is self.world
        return self._guesser.answer if fits and self.board.rule is None else None

    @property
    def starting_rule(self) -> Rule | None:
        guess = self.guess
        return self.board.rule or (guess.rule if guess else None)

    @property
    def truth(self) -> Rule | None:
        return self.run.eldest.env.rule if self.run and self.drifting else self.starting_rule

    def kind_by_truth(self, cell: int) -> int | None:
        """None where the player's labels leave it open."""
        kind, guess = super().kind_by_truth(cell), self.guess
        is_open = guess and not guess.settled[cell] and guess.rule.kinds[cell] == kind
        return None if is_open else kind

    @property
    def ranked(self) -> bool:
        """Whether a race can have a fair winner."""
        return self.board.rule is not None or not any(map(_favoured_by_the_guess, self.pupils))

    def accuracy_of(self, pupil: Pupil) -> float | None:
        """Over all cells, or a table's rows without a label. None without one fixed, given rule."""
        rule, brain = self.board.rule, pupil.brain
        if rule is None or brain is None or brain.decisions is None or (self.drifting and self.run):
            return None
        try:
            weights = Task(rule, self.board.labels).weights
        except BioenvError:  # every row has a label
            return None
        return round(accuracy(brain.decisions.kinds, rule, weights), 9)

    @property
    def can_start(self) -> bool:
        if self.board.rule is None:
            return len(self.board.labels) >= 2
        return bool(self.board.labels) or not any(pupil.needs_labels for pupil in self.pupils)

    @property
    def ready(self) -> bool:
        """Whether the agents and the body have caught up with the labels."""
        return self._rule_is_fresh and all(pupil.ready for pupil in self.pupils)

    @property
    def _rule_is_fresh(self) -> bool:
        fresh = self.guess is not None and self._guesser.answered == self.board.labels
        return self.board.rule is not None or fresh

    def can_label(self, cell: int) -> bool:
        return True

    def label(self, cell: int, kind: int | None) -> None:
        self.history.push(self.board.label(cell, kind))

    def set_rule(self, rule: Rule | None) -> None:
        self.history.push(replace(self.board, rule=rule))

    def sort_by_rule(self) -> None:
        board, rule = self.board, self.board.rule
        assert rule is not None
        for cell in board.waiting:
            board = board.label(cell, int(rule.kinds[cell]))
        self.history.push(board)

    def lay_out(self, board: Board) -> None:
        self.history.push(board)
        self.stop()

    def open(self, labels: Labels) -> None:
        """Other labels, under the rule that was given."""
        self.lay_out(Board.of(labels, self.board.rule if labels.world is self.world else None))

    def deal(self) -> None:
        self.lay_out(Board.deal(self.world, self._dealer, self.board.rule))

    def set_race(self, race: bool) -> None:
        self.pupils = self._pupils[: 1 + race]
        self.stop()

    def toggle_drift(self) -> None:
        self.drifting = not self.drifting
        self.stop()

    def start(self) -> None:
        """The same seed brings the same cells, so a change shows in the result."""
        # Nobody acts before the real rule is known.
        rule = self.starting_rule or Rule((), 0, self.world)
        body = BodyDriftEnv if self.drifting else BodyEnv
        self.run = Run(partial(body, rule), len(self.pupils), self.seed)
        for pupil in self.pupils:
            pupil.show_epoch(None)

    def teach(self) -> None:
        board = self.board
        tried = board.label(*self.hovering) if self.hovering else board
        for place, pupil in enumerate(self.pupils):
            met = self.run.lives[place].judged if self.run and self.drifting else []
            revealed = tuple((m.cell, m.kind) for m in met if m.kind is not None)
            labels = (board if pupil.slow else tried).labels
            pupil.study(labels, self.seed, self.starting_rule, revealed)
        if board.rule is None and board.labels:
            self._guesser.want(board.labels)
        if self.run and self._rule_is_fresh and self.starting_rule:
            self.run.follow(self.starting_rule)

    def _act(self, run: Run) -> None:
        if self.drifting and run.skipping:
            self.teach()
        if self.ready:
            cell = run.cells[run.age]
            actions = [int(pupil.decisions.actions[cell]) for pupil in self.pupils]
            run.act(actions, judged=self.kind_by_truth(cell) is not None)

    def settle(self) -> None:
        """Catch up, for a run that nobody watches. So an agent's trouble is an error."""
        for _ in range(ROUNDS):
            self.teach()
        for pupil in self.pupils:
            if pupil.trouble:
                raise BioenvError(pupil.trouble)
        if not self.ready:
            raise BioenvError(self._guesser.error or tr("There are no labels to learn from."))

    def close(self) -> None:
        for worker in (*self._pupils, self._guesser):
            worker.close()


def _favoured_by_the_guess(pupil: Pupil) -> bool:
    """It thinks in the grammar that the guess is made in, or may have been taught the guess."""
    return not pupil.needs_labels or pupil.family in ("bayes", "agents.bayes:bayes", "ideal")
