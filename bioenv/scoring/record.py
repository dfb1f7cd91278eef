"""What is kept of one agent's work on one task."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bioenv.scoring.plan import Trial
from bioenv.world import Floats


class Record(NamedTuple):
    """A line of the journal. A score that does not apply, or was not measured, is NaN."""

    agent: str
    task: int
    labels: int
    rule: str = ""  # FAMILY:SEED, for a generated one
    error: str = ""
    train_seconds: float = math.nan

    accuracy: float = math.nan
    rows: float = math.nan  # of a table, on which the accuracy was measured
    log_loss: float = math.nan
    confusion: tuple[float, ...] = ()  # flattened, as is the next
    reliability: tuple[float, ...] = ()
    mistakes: tuple[tuple[int, int, int], ...] = ()  # a cell, its kind and the predicted kind
    progress: tuple[tuple[int, float], ...] = ()  # labels or steps so far, and the accuracy by then
    learnt: str | None = None  # the agent's tree or rules, in a run of one task
    warning: str = ""

    survival_rate: float = math.nan
    mean_return: float = math.nan
    return_spread: float = math.nan  # the standard deviation over lives
    random_return: float = math.nan
    scaled_return: float = math.nan

    regret: float = math.nan
    regret_spread: float = math.nan
    regrets: tuple[float, ...] = ()  # at each cell of a life
    recovery: float = math.nan

    @staticmethod
    def failed(trial: Trial, cause: str) -> Record:
        return Record(trial.agent, trial.task, trial.labels, error=cause)

    @property
    def trial(self) -> Trial:
        return Trial(self.agent, self.task, self.labels)

    @property
    def family(self) -> str:
        return self.rule.partition(":")[0]


def column(records: Sequence[Record], name: str) -> Floats:
    return np.array([getattr(record, name) for record in records], float)
