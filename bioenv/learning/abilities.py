"""What an agent can do. This is the one place that looks for its optional methods."""

import inspect
from dataclasses import dataclass
from typing import Any, Literal

Source = Literal["labels", "body", "nothing"]


@dataclass(frozen=True)
class Abilities:
    learns_from: Source = "labels"  # it has `fit`, `fit_body` or neither
    given: str | None = None  # what it learns from, in its own words
    reference: bool = False  # a yardstick, never ranked as a competitor
    pretrained: bool = False  # it was trained before it met the task
    estimates: bool = True  # it has probabilities of its own
    asks: bool = False
    acts: bool = False
    explains: bool = False
    observes: bool = False
    restarts: bool = False
    reports_progress: bool = False  # its `fit_body` takes `on_progress`

    @staticmethod
    def of(agent: Any) -> Abilities:
        def has(method: str) -> bool:
            return callable(getattr(agent, method, None))

        source: Source = "body" if has("fit_body") else "labels" if has("fit") else "nothing"
        is_fixed = source == "nothing" and not has("observe")
        given = getattr(agent, "given", "its own training" if is_fixed else None)
        return Abilities(
            learns_from=source,
            given=None if given is None else str(given),
            reference=bool(getattr(agent, "reference", False)),
            pretrained=bool(getattr(agent, "pretrained", is_fixed)),
            estimates=has("predict_proba"),
            asks=has("ask"),
            acts=has("act"),
            explains=has("explain"),
            observes=has("observe"),
            restarts=has("start_life"),
            reports_progress=source == "body"
            and "on_progress" in inspect.signature(agent.fit_body).parameters,
        )
