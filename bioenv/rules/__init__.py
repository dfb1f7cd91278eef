"""Rules: their text, the five families, and the simplest rule that agrees with labels."""

import re

from bioenv.cells import CELL_WORLD
from bioenv.errors import BioenvError, quote
from bioenv.language import tr
from bioenv.rules.families import FAMILIES, family_rule
from bioenv.rules.rule import ClassColumn, Clause, Rule
from bioenv.rules.text import parse_text
from bioenv.world import World

__all__ = ["FAMILIES", "ClassColumn", "Clause", "Rule", "family_rule", "parse_rule"]


def parse_rule(rule: str | Rule | None, world: World = CELL_WORLD) -> Rule:
    """The rule that a text spells out, or that `FAMILY:SEED` names. None is a table's own truth."""
    if isinstance(rule, Rule):
        return rule
    column = ClassColumn(world=world)
    if world.truth is not None and rule in (None, str(column)):
        return column
    if not isinstance(rule, str):
        raise BioenvError(f"a rule must be text or FAMILY:SEED, not {quote(rule)}")
    family, _, seed = (part.strip() for part in rule.partition(":"))
    if re.fullmatch(r"(?i)(?!else|otherwise)\w+", family) and world.find_kind(family) is None:
        if not re.fullmatch("[0-9]{1,30}", seed):
            raise BioenvError(
                tr(
                    "the rule {rule} is neither text like 'outer_color=Red -> Enemy; else Food' "
                    "nor FAMILY:SEED like list:7. The families are {families}.",
                    rule=quote(rule),
                    families=", ".join(FAMILIES),
                )
            )
        return family_rule(family, int(seed), world)
    return parse_text(rule, world)
