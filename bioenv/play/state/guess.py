"""What the body can know of the player's rule from their labels alone."""

from dataclasses import dataclass

import numpy as np

from bioenv.labels import Labels
from bioenv.rules import Clause, Rule
from bioenv.rules.conditions import Mask, exactly
from bioenv.rules.inference import UNJUDGED, Consensus, consensus


@dataclass(frozen=True, eq=False)
class Guess:
    found: Consensus
    rule: Rule  # for the body: the likeliest short rule, and before it the labels that differ
    settled: Mask  # by id, whether the labels leave no doubt


def guess_rule(labels: Labels) -> Guess:
    found, world = consensus(labels), labels.world
    settled = found.kinds != UNJUDGED
    odd = np.flatnonzero(settled & (found.kinds != found.rule.kinds)).tolist()
    exceptions = [Clause(exactly(cell, world), int(found.kinds[cell])) for cell in odd]
    rule = Rule((*exceptions, *found.rule.clauses), found.rule.otherwise, world)
    return Guess(found, rule, settled)
