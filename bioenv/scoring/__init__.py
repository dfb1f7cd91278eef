"""Scoring agents: the measures, the protocols, and whole comparisons with their reports."""
