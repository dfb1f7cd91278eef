"""Agents that learn from pixels, on PyTorch. They need the vision extra."""

from bioenv.errors import require_extra

for _module in ("torch", "safetensors"):
    require_extra("vision", _module, "Learning from pixels")

from .direct import CNN, Dense  # noqa: E402
from .eye import Eye  # noqa: E402

__all__ = ["CNN", "Dense", "Eye"]
