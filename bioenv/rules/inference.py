"""What a person's labels say about their rule, and what they leave open."""

import math
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from bioenv.errors import BioenvError
from bioenv.labels import Labels
from bioenv.language import tr
from bioenv.rules.conditions import exactly
from bioenv.rules.grammar.examples import Examples
from bioenv.rules.rule import Clause, Rule
from bioenv.world import Floats, Ints, frozen

UNJUDGED = -1
AGREEMENT = 0.95  # the share of belief that must give a cell one kind, for it to be judged
SUSPICION = 0.65  # the belief that a label is wrong, from which it is pointed out

# Far above the differences in log prior, which so only decide between rules of one length.
_TEST_COST = 12.0
# A rule of five tests that fits still beats one of two tests with an exception.
_EXCEPTION_COST = 4 * _TEST_COST
_DRAWS = 1500
_FEWEST_FOR_NONE = 8  # fewer labels cannot tell a rule from chance


class Slip(NamedTuple):
    row: int  # of the labels
    cell: int
    kind: int  # that the other labels suggest


@dataclass(frozen=True, eq=False)
class Consensus:
    """Where the short rules that fit some labels agree."""

    pattern: Literal["rule", "one kind", "none"]  # unless "rule", only the labels are judged
    kinds: Ints  # by id, or UNJUDGED
    question: int | None  # the unlabelled cell whose label would settle most
    slip: Slip | None
    rule: Rule  # the likeliest, with no exceptions listed

    @property
    def judged(self) -> float:
        """The share of spawns that are judged."""
        return float(self.rule.world.share[self.kinds != UNJUDGED].sum())


def infer_rule(labels: Labels) -> Rule:
    """The rule with the fewest tests that agrees with every label, exceptions listed first."""
    short = _shortest_rule(labels, _examples(labels))
    exceptions = [
        Clause(exactly(cell, labels.world), kind)
        for cell, kind in sorted(zip(labels.cells, labels.kinds, strict=True))
        if short.kinds[cell] != kind
    ]
    return Rule((*exceptions, *short.clauses), short.otherwise, labels.world)


def consensus(labels: Labels) -> Consensus:
    """The cells on which the short rules that fit agree, and what to ask or doubt."""
    from bioenv.rules.grammar.grammars import GENERAL
    from bioenv.rules.grammar.posterior import SLIPS, Posterior

    world, examples, cells = labels.world, _examples(labels), np.array(labels.cells)
    posterior = Posterior(GENERAL, world, examples, SLIPS, _DRAWS)
    beliefs = posterior.probabilities(world.values)
    kinds = np.full(world.size, UNJUDGED, np.int8)
    kinds[cells] = labels.kinds
    question = _question(labels, beliefs)
    if len(set(labels.kinds)) == 1:
        return Consensus(
            "one kind", frozen(kinds), question, None, Rule((), labels.kinds[0], world)
        )

    trust = beliefs[cells, labels.y]
    row, slip = int(trust.argmin()), None
    if 1 - trust[row] > SUSPICION:
        slip = Slip(row, labels.cells[row], int(beliefs[cells[row]].argmax()))
    sound = labels.without(row) if slip else labels
    rules = [rule for rule, _ in posterior.likeliest(8)]
    rule = next((r for r in rules if (r.kinds[list(sound.cells)] == sound.y).all()), rules[0])
    by_chance = posterior.log_evidence < log_evidence_of_chance(examples)
    if by_chance and len(labels) >= _FEWEST_FOR_NONE:
        return Consensus("none", frozen(kinds), question, None, rule)

    agreed = (beliefs.max(axis=1) >= AGREEMENT) & (kinds == UNJUDGED)
    kinds[agreed] = beliefs[agreed].argmax(axis=1)
    in_doubt = (kinds[world.spawnable] == UNJUDGED).any()
    if slip:
        kinds[slip.cell] = UNJUDGED
    return Consensus("rule", frozen(kinds), question if in_doubt else None, slip, rule)


def log_evidence_of_chance(examples: Examples) -> float:
    """Of labels that have nothing to do with the items, in proportions that may be any."""
    counts = examples.totals + 1
    return math.lgamma(len(counts)) + sum(map(math.lgamma, counts)) - math.lgamma(counts.sum())


def _question(labels: Labels, beliefs: Floats) -> int | None:
    """The unlabelled cell on which the rules are most evenly divided."""
    doubt = -(beliefs * np.log(beliefs + 1e-12)).sum(axis=1)
    candidates = np.setdiff1d(labels.world.spawnable, labels.cells)
    return int(candidates[doubt[candidates].round(6).argmax()]) if len(candidates) else None


def _examples(labels: Labels) -> Examples:
    if not labels:
        raise BioenvError(tr("a rule cannot be inferred from no labels"))
    return Examples.of(labels.world, labels.values, labels.y)


def _shortest_rule(labels: Labels, examples: Examples) -> Rule:
    from bioenv.rules.grammar.grammars import GENERAL
    from bioenv.rules.grammar.posterior import MOST_GUIDES, draw_rules
    from bioenv.rules.grammar.production import Query

    world, guides = labels.world, examples.sample(MOST_GUIDES)
    kinds = tuple(sorted(set(labels.kinds)))  # one that no label shows has no place in the rule
    if len(kinds) == 1:
        return Rule((), kinds[0], world)
    atoms, productions = GENERAL.productions(world, guides)
    query = Query(world, atoms, guides, kinds, _EXCEPTION_COST, _TEST_COST)
    rules = []
    for name, _, draws in draw_rules(productions, query, _DRAWS):
        misses = draws.misses(examples.in_pieces(1024))
        scores = draws.score + math.log(productions[name].weight) - _EXCEPTION_COST * misses
        rules.append((scores.max().round(6), draws.rule(int(scores.round(6).argmax()))))
    return max(rules, key=lambda scored: scored[0])[1]
