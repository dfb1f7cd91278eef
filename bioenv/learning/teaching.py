"""TEMPORARY: use bioenv.learning.fitting and agent.abilities."""

from typing import Any

from bioenv.learning.fitting import Decisions, decide, fit_task, given  # noqa: F401

teach = fit_task


def is_trained(agent: Any) -> bool:
    return getattr(agent, "saved", False) is True
