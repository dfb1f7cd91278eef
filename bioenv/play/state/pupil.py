"""One agent in the game: its settings, and its brain as last taught."""

from dataclasses import replace

from bioenv.labels import Labels
from bioenv.language import current_language
from bioenv.learning.fitting import Decisions
from bioenv.learning.spec import parse_spec
from bioenv.play.host import Host
from bioenv.play.state.agents import agent_title
from bioenv.play.state.brain import KNOBS, Brain, Inside, Lesson, Network, learn
from bioenv.rules import Rule

RECIPE = "mlp"
ROUNDS = 3  # of `study`: to find what an agent learns from, to teach it, and to look inside
FRAME_PATIENCE = 0.008  # seconds of a frame that may go to waiting for a quick agent
SLOW = 0.3  # seconds to learn, above which an agent is not retaught at every turn
WORTH_A_RESTART = 3  # seconds spent on a lesson that nobody wants any more
STALE = 5  # cells met since the last look inside, after which a fast run waits for another
REPLAY_START = 4  # epochs a second; it then gathers speed, as most happens early


class Pupil:
    def __init__(self, agent: str, host: Host) -> None:
        self.agent = agent
        self.knobs: dict[str, float] = {}
        self.relearns = True  # in a drifting body
        self.epoch: float | None = None
        self.kept_epoch: int | None = None  # where a mission stops the training
        self.replaying = False
        self.inside: Inside | None = None  # this and the offer arrive a frame after the brain
        self.offer: int | None = None  # the cell most worth labelling next
        self._worker = host.worker(learn)
        self._lesson = Lesson(agent, 0)
        self._proven = False
        self._explained_at = 0  # cells met

    @property
    def name(self) -> str:
        return agent_title(self.agent)

    @property
    def brain(self) -> Brain | None:
        answered = self._worker.answered
        same_world = answered is not None and answered.labels.world is self._lesson.labels.world
        return self._worker.answer if same_world else None

    @property
    def needs_labels(self) -> bool:
        return self.brain is None or self.brain.source == "labels"

    @property
    def shown_epoch(self) -> int | None:
        return self.kept_epoch if self.epoch is None else int(self.epoch)

    @property
    def family(self) -> str:
        """The agent's name without its options."""
        return self.agent.partition("(")[0].strip().lower()

    @property
    def decisions(self) -> Decisions:
        """Those of a pupil that is ready."""
        assert self.brain is not None
        assert self.brain.decisions is not None
        return self.brain.decisions

    @property
    def network(self) -> Network | None:
        return self.inside if isinstance(self.inside, Network) else None

    @property
    def trouble(self) -> str:
        return self._worker.error or (self.brain.divergence if self.brain else "")

    @property
    def never_worked(self) -> bool:
        """Whether the agent that the game was started with failed at once."""
        return bool(self._worker.error) and not self._proven

    @property
    def busy_seconds(self) -> float:
        return self._worker.busy_seconds

    @property
    def slow(self) -> bool:
        return self.brain is not None and self.brain.seconds > SLOW

    @property
    def explained(self) -> bool:
        """Whether `inside` and `offer` are those of its present lesson."""
        answered = self._worker.answered
        return answered is not None and answered.explained and answered.plain == self._lesson

    @property
    def ready(self) -> bool:
        """Whether it has learnt its present lesson. A slow agent may lag behind the cells met."""
        answered, wanted = self._worker.answered, self._lesson
        if answered is None or self.brain is None or self.brain.decisions is None:
            return False
        revealed = wanted.revealed if self.slow else answered.revealed
        return replace(answered.plain, revealed=revealed) == wanted

    def study(
        self,
        labels: Labels,
        seed: int,
        rule: Rule | None = None,
        revealed: tuple[tuple[int, int], ...] = (),
    ) -> None:
        """Ask for the brain that these give. It arrives in this call or a later one."""
        if labels.world is not self._lesson.labels.world:
            self.inside = self.offer = None
        source = self.brain.source if self.brain else "labels"
        lesson = Lesson(
            self._with_knobs(),
            seed,
            labels if source == "labels" else Labels(world=labels.world),
            rule if source == "body" else None,
            revealed if source == "labels" and self.relearns else (),
            current_language(),
        )
        if lesson != self._lesson:
            overtaken = replace(lesson, revealed=()) != replace(self._lesson, revealed=())
            if overtaken and self.brain and self.busy_seconds > WORTH_A_RESTART:
                self._worker.close()
            self._lesson = lesson
            self.show_epoch(None)
        worker = self._worker
        if worker.answered and worker.answered.plain == lesson:
            epoch = self.shown_epoch
            worker.want(
                worker.answered if worker.error else replace(lesson, explained=True, epoch=epoch)
            )
        elif abs(len(lesson.revealed) - self._explained_at) >= STALE:
            worker.want(replace(lesson, explained=True))
        else:
            quick = self.brain is not None and self.brain.seconds < FRAME_PATIENCE
            # Only the player's own change is worth the wait: a run has time while the virus acts.
            worker.want(lesson, FRAME_PATIENCE if quick and not lesson.revealed else 0)
        if self.brain is None:
            self.inside = self.offer = None
        elif worker.answered and worker.answered.explained:
            self.inside, self.offer = self.brain.inside, self.brain.offer
            self._explained_at = len(worker.answered.revealed)
        self._proven |= self.brain is not None

    def _with_knobs(self) -> str:
        if not self.knobs:
            return self.agent
        name, options = parse_spec(self.agent)
        return f"{name}({', '.join(f'{k}={v!r}' for k, v in (options | self.knobs).items())})"

    def become(self, agent: str) -> None:
        self.agent, self.knobs, self._proven = agent, {}, True
        self.inside = self.offer = None
        self._worker.forget()

    def knob(self, name: str) -> float | None:
        return self.knobs.get(name, self.brain.knobs.get(name) if self.brain else None)

    def knob_place(self, name: str) -> int:
        """The index of the offered value that is nearest to the present one."""
        gaps = [abs(value - (self.knob(name) or 0)) for value in KNOBS[name]]
        return gaps.index(min(gaps))

    def set_knob(self, name: str, place: int) -> None:
        if self.knob(name) is not None:
            self.knobs[name] = KNOBS[name][min(max(place, 0), len(KNOBS[name]) - 1)]

    def back_to_recipe(self) -> None:
        self.agent, self.knobs = RECIPE, {}

    def show_epoch(self, epoch: float | None) -> None:
        last = self.network.last_epoch if self.network else 0
        self.epoch, self.replaying = None if epoch is None else min(max(epoch, 0), last), False

    def step_epoch(self, epochs: int) -> None:
        if self.network:
            self.show_epoch((self.network.epoch if self.epoch is None else self.epoch) + epochs)

    def toggle_replay(self) -> None:
        self.epoch, self.replaying = (None, False) if self.epoch is not None else (0, True)

    def advance_replay(self, seconds: float) -> None:
        if self.replaying and self.epoch is not None and self.network:
            self.epoch += seconds * (REPLAY_START + self.epoch * 0.7)
            if self.epoch >= self.network.last_epoch:
                self.show_epoch(None)

    def close(self) -> None:
        self._worker.close()
