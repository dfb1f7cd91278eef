"""Rules: their text, the five families, and the simplest rule that agrees with labels."""

from bioenv.rules.families import FAMILIES, family_rule
from bioenv.rules.rule import ClassColumn, Clause, Rule
from bioenv.rules.text import parse_rule

__all__ = ["FAMILIES", "ClassColumn", "Clause", "Rule", "family_rule", "parse_rule"]
