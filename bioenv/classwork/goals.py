"""What it takes to win."""

from dataclasses import dataclass

from bioenv.body import Body
from bioenv.language import tr


@dataclass(frozen=True, kw_only=True)
class Goal:
    """Every part that is set must be met."""

    survive: bool = False
    accuracy: int | None = None  # in percent of all cells, at least
    labels: int | None = None  # at most
    true_labels: bool = False
    right: int | None = None  # actions, at least
    lead: int | None = None  # right actions less the machine's, at least

    def in_words(self, body: Body) -> dict[str, str]:
        """A sentence for each part that is set, by the part's name."""
        lead = self.lead or 0
        sentences = {
            "true_labels": tr("Leave no wrong label."),
            "labels": tr("Use at most {count} labels.", count=self.labels),
            "accuracy": tr("Get {percent}% of all cells right.", percent=self.accuracy),
            "survive": tr("Survive all {count} cells.", count=body.length),
            "right": tr("Get {count} of {total} right.", count=self.right, total=body.length),
            "lead": tr("Get more right than the machine.")
            if lead > 0
            else tr("Finish at most {count} behind the machine.", count=-lead),
        }
        unset = {name for name, part in vars(self).items() if part is None or part is False}
        return {name: text for name, text in sentences.items() if name not in unset}
