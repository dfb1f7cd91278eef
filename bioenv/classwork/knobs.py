"""The sliders that a mission may hand to the player."""

from dataclasses import dataclass

from bioenv.language import later, tr

TITLES = {
    "learning_rate": later("Learning rate"),
    "epoch": later("Stop training at"),
    "caution": later("Defend when the chance of an Enemy is"),
    "memory": later("Learn again from"),
}


@dataclass(frozen=True)
class Knob:
    name: str
    values: tuple[float, ...]  # from left to right
    start: float

    @property
    def title(self) -> str:
        return tr(TITLES[self.name])

    def say(self, value: float) -> str:
        match self.name, value:
            case "epoch", _:
                return tr("epoch {number}", number=value)
            case "caution", 1:
                return tr("the largest")
            case "caution", _:
                return tr("{percent}% or more", percent=round(100 * value))
            case "memory", 0:
                return tr("nothing")
            case "memory", _:
                return tr("the last {count} cells", count=value)
        return f"{value:g}"
