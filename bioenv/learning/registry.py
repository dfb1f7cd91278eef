"""The agents that installed packages offer by a short name."""

import functools
import importlib.metadata
from typing import Any

IDEAL = "ideal"


@functools.cache
def _targets() -> dict[str, str]:
    points = importlib.metadata.entry_points(group="bioenv.agents")
    return {point.name: point.value for point in points}


def agent_names() -> list[str]:
    """The agents that installed packages offer."""
    return sorted(_targets())


def target_of(name: str) -> str | None:
    """The `module:Name` behind a short name, if it is one."""
    return _targets().get(name) or _targets().get(name.lower().replace("_", "-"))


def ideal_observer(split: str | None, noise: float) -> dict[str, Any]:
    """The options that tell `ideal` how the tasks are drawn."""
    return {"split": None if split == "outside" else split, "noise": float(noise)}
