"""Reinforcement learning with tables of action values."""
