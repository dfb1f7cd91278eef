"""Missions, challenges and class work, with no screen: the game and `bioenv marks` share it."""
