"""Python 2 scripts, translated in memory."""
