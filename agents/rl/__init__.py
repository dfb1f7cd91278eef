"""Baselines from Stable-Baselines3. They learn from reward in the body, and need the rl extra."""

from .baselines import DQN, PPO
from .recurrent import RecurrentPPO

__all__ = ["DQN", "PPO", "RecurrentPPO"]
