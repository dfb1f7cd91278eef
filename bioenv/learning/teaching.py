"""TEMPORARY: use bioenv.learning.fitting and agent.abilities."""

from typing import Any

from bioenv.learning.fitting import Decisions, decide, given, teach  # noqa: F401


def is_trained(agent: Any) -> bool:
    return getattr(agent, "saved", False) is True
