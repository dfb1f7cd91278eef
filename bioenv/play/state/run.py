"""Lives in the body, and the clock that paces them. The environment decides all that happens."""

from collections.abc import Callable, Sequence

from bioenv.drawing.outcome import Outcome
from bioenv.envs.body import BodyEnv
from bioenv.language import tr, trn
from bioenv.play.state.nouns import nouns
from bioenv.rules import Rule

SWIM_SECONDS, ACT_SECONDS = 0.75, 0.8


class Life:
    def __init__(self, env: BodyEnv, seed: int) -> None:
        self.env = env
        env.reset(seed=seed)
        self.meetings: list[Outcome] = []
        self.energies = [env.energy]
        self.mutations: list[int] = []  # the ages at which the body changed its rule
        self.died = self.survived = False

    @property
    def over(self) -> bool:
        return self.died or self.survived

    @property
    def judged(self) -> list[Outcome]:
        return [meeting for meeting in self.meetings if meeting.kind is not None]

    @property
    def right(self) -> int:
        return sum(meeting.right for meeting in self.meetings)

    @property
    def score(self) -> float:
        return sum(meeting.reward for meeting in self.meetings)

    def act(self, action: int, judged: bool = True) -> None:
        """A cell that is not `judged` passes, and the energy stays as it was."""
        env = self.env
        cell, rule, energy = env.cell, env.rule, env.energy
        harmless = int(rule.kinds[cell])
        _, reward, self.died, self.survived, info = env.step(action if judged else harmless)
        if judged:
            self.meetings.append(Outcome(cell, action, info["kind"], reward))
        else:
            env.energy = energy
            self.meetings.append(Outcome(cell, action, None, 0))
        self.energies.append(env.energy)
        if env.rule is not rule:
            self.mutations.append(env.age)

    def cells_in(self, kind: int, action: int) -> list[int]:
        """The cells of one square of the confusion matrix, as they were met."""
        return [met.cell for met in self.meetings if (met.kind, met.action) == (kind, action)]

    @property
    def standing(self) -> tuple[bool, int, float]:
        """The greater wins a race."""
        return self.survived, self.env.age, self.score

    @property
    def fate(self) -> str:
        age, words = self.env.age, nouns(self.env.rule.world)
        if self.died:
            return trn("Died after {n} {cell}.", "Died after {n} {cells}.", age, **words)
        return tr("Survived all {count} {cells}.", count=age, **words)

    @property
    def tally(self) -> str:
        fields = {"right": self.right, "count": len(self.judged), "score": f"{self.score:+g}"}
        return tr("Right on {right} of {count}, with a score of {score}.", **fields)


class Run:
    """Lives side by side, on the same cells. For each cell they swim up to it, and then act."""

    def __init__(self, make_env: Callable[[], BodyEnv], lives: int, seed: int) -> None:
        self.lives = [Life(make_env(), seed) for _ in range(lives)]
        # A twin of the body tells which cells will come, so that they can drift in early.
        twin = Life(make_env(), seed).env
        self.cells = [twin.cell, *(twin.next_cell() for _ in range(twin.body.length - 1))]
        self.playing = True
        self.skipping = False  # to the end
        self.age = 0  # cells that lie behind
        self.swum = 0.0
        self.acted: float | None = None  # from 0 to 1, once the cell has been reached
        self.over = False
        self._steps_due = 0
        self._starting_rule = twin.rule

    @property
    def eldest(self) -> Life:
        return max(self.lives, key=lambda life: life.env.age)

    @property
    def wants_actions(self) -> bool:
        return self.swum >= 1 and self.acted is None and (self.playing or self._steps_due > 0)

    def cell_before(self, life: Life) -> int | None:
        """The cell that this virus is dealing with, unless its life is behind it."""
        if life.env.age > self.age:
            return life.meetings[-1].cell
        return None if life.over else life.env.cell

    def follow(self, rule: Rule) -> None:
        """Make `rule` the truth from the next cell on."""
        if rule is not self._starting_rule and rule != self._starting_rule and not self.over:
            self._starting_rule = rule
            for life in self.lives:
                life.env.rule = rule

    def single_step(self) -> None:
        """Act on one cell, and stop in front of the next."""
        self.playing = False
        self._steps_due += 1

    def skip(self) -> None:
        self.playing = self.skipping = True

    def act(self, actions: Sequence[int], judged: bool = True) -> None:
        for life, action in zip(self.lives, actions, strict=True):
            if not life.over:
                life.act(action, judged)
        self.swum, self.acted = 1.0, 0.0
        self._steps_due = max(self._steps_due - 1, 0)

    def advance(self, seconds: float) -> None:
        if self.over:
            return
        if self.acted is not None:
            self.acted += seconds / ACT_SECONDS
            if self.acted < 1:
                return
            seconds = (self.acted - 1) * ACT_SECONDS
            self.age, self.swum, self.acted = self.age + 1, 0.0, None
            self.over = all(life.over for life in self.lives)
        if not self.over:
            self.swum = min(self.swum + seconds / SWIM_SECONDS, 1)
