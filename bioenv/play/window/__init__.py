"""The game in a pygame window."""

from bioenv.play.window.loop import FPS, Window, has_display, play

__all__ = ["FPS", "Window", "has_display", "play"]
