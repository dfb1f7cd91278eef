"""A player's moves in one mission, and the rules of what is allowed."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

from bioenv.classwork.mission import MAX_LABELS, Mission
from bioenv.errors import BioenvError
from bioenv.labels import Labels
from bioenv.language import tr
from bioenv.learning.spec import parse_spec

_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
# The kind of each dealt cell; other cells with their kinds; each slider's place; the actions.
_MOVES = re.compile(r"([0-9a-z-]*)/((?:[0-9]{1,7}[a-z])*)/([0-9a-z]*)/([0-9]*)")


@dataclass(frozen=True)
class Attempt:
    """Each move gives a new attempt, or a BioenvError that tells the player why not."""

    mission: Mission
    labels: Labels
    settings: tuple[float, ...]  # one for each of the mission's knobs
    actions: tuple[int, ...] = ()  # the person's own, in a duel

    @classmethod
    def start(cls, mission: Mission) -> Attempt:
        return cls(mission, mission.given, tuple(knob.start for knob in mission.knobs))

    @cached_property
    def kind_of(self) -> dict[int, int]:
        return dict(zip(self.labels.cells, self.labels.kinds, strict=True))

    @property
    def waiting(self) -> list[int]:
        return [cell for cell in self.mission.dealt if cell not in self.kind_of]

    @property
    def wrong_labels(self) -> dict[int, int]:
        """The cells whose label the truth contradicts, each with that label."""
        truth = self.mission.rule.kinds
        return {cell: kind for cell, kind in self.kind_of.items() if kind != truth[cell]}

    def setting(self, name: str) -> float | None:
        """Where a slider stands, if the mission has it."""
        names = (knob.name for knob in self.mission.knobs)
        return dict(zip(names, self.settings, strict=True)).get(name)

    @property
    def agent(self) -> str:
        """The network with its options, as `make_agent` takes it."""
        name, options = parse_spec(self.mission.agent)
        if rate := self.setting("learning_rate"):
            options = {**options, "learning_rate": rate}
        listed = ", ".join(f"{option}={value!r}" for option, value in options.items())
        return f"{name}({listed})" if options else name

    @property
    def epoch(self) -> int | None:
        """The epoch whose weights steer the virus, where the player chooses it."""
        epoch = self.setting("epoch")
        return None if epoch is None else int(epoch)

    def can_label(self, cell: int) -> bool:
        mission = self.mission
        if mission.labelling in ("any", "lab"):
            return 0 <= cell < mission.world.size and bool(mission.world.share[cell])
        return mission.labelling == "dealt" and cell in mission.dealt

    def label(self, cell: int, kind: int | None) -> Attempt:
        """Put the cell last in the zone of `kind`, or in none."""
        mission = self.mission
        if self.kind_of.get(cell) == kind:
            return self
        if not self.can_label(cell) or kind not in (None, *range(mission.world.n_kinds)):
            raise BioenvError(tr("This mission does not let you label that cell."))
        if mission.labelling == "lab" and kind not in (None, mission.rule.kinds[cell]):
            raise BioenvError(tr("In this mission, the lab gives the labels."))
        kind_of = {other: its_kind for other, its_kind in self.kind_of.items() if other != cell}
        if kind is not None:
            kind_of[cell] = kind
        if len(kind_of) > MAX_LABELS:
            raise BioenvError(
                tr("There is room for {count} labels. Take one away first.", count=MAX_LABELS)
            )
        return replace(self, labels=Labels(tuple(kind_of), tuple(kind_of.values()), mission.world))

    def ask_lab(self, cell: int) -> Attempt:
        """Label the cell with its true kind."""
        if self.mission.labelling != "lab" or not self.can_label(cell):
            raise BioenvError(tr("The lab cannot test that cell."))
        return self.label(cell, int(self.mission.rule.kinds[cell]))

    def set(self, name: str, value: float) -> Attempt:
        for place, knob in enumerate(self.mission.knobs):
            if knob.name == name and value in knob.values:
                value = knob.values[knob.values.index(value)]  # 20, also when given 20.0
                settings = (*self.settings[:place], value, *self.settings[place + 1 :])
                return replace(self, settings=settings)
        raise BioenvError(tr("This mission has no such setting."))

    def act(self, action: int) -> Attempt:
        mission = self.mission
        cells_left = mission.duel and len(self.actions) < mission.body.length
        if not cells_left or action not in range(mission.world.n_kinds):
            raise BioenvError(tr("You cannot act now."))
        return replace(self, actions=(*self.actions, int(action)))

    @property
    def moves(self) -> str:
        """All that the player has done, as a short text for `replay`."""
        mission, kind_of = self.mission, self.kind_of
        movable = mission.dealt if mission.labelling != "none" else ()
        others = sorted(kind_of.keys() - set(mission.dealt))
        places = (k.values.index(v) for k, v in zip(mission.knobs, self.settings, strict=True))
        return "/".join(
            (
                "".join(str(kind_of.get(cell, "-")) for cell in movable),
                "".join(f"{cell}{_DIGITS[10 + kind_of[cell]]}" for cell in others),
                "".join(_DIGITS[place] for place in places),
                "".join(map(str, self.actions)),
            )
        )

    @classmethod
    def replay(cls, mission: Mission, moves: str) -> Attempt:
        """Make the moves again, one by one, so that none passes which the game would refuse."""
        attempt = cls.start(mission)
        parts = _MOVES.fullmatch(moves) if len(moves) < 1000 else None
        try:
            if parts is None:
                raise ValueError(moves)
            dealt, others, places, actions = parts.groups()
            for cell, kind in zip(mission.dealt if dealt else (), dealt, strict=True):
                attempt = attempt.label(cell, None if kind == "-" else int(kind))
            for number, letter in re.findall("([0-9]+)(.)", others):
                attempt = attempt.label(int(number), _DIGITS.index(letter) - 10)
            for knob, place in zip(mission.knobs, places, strict=True):
                attempt = attempt.set(knob.name, knob.values[_DIGITS.index(place)])
            for action in actions:
                attempt = attempt.act(int(action))
        except (ValueError, IndexError) as error:
            message = tr("These moves cannot be made in “{mission}”.", mission=mission.title)
            raise BioenvError(message) from error
        return attempt
