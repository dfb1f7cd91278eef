"""BodyDrift-v0: a body whose rule mutates during the episode."""

from dataclasses import replace
from typing import Any, SupportsIndex

from bioenv.body import MAX_LENGTH
from bioenv.envs.body import BodyEnv
from bioenv.envs.mutations import variants_of
from bioenv.envs.options import LabelsOption, WorldOption, choose_rule, choose_world, rule_for
from bioenv.envs.rendering import Sight
from bioenv.errors import BioenvError, check_number
from bioenv.rules import Clause, Rule
from bioenv.splits.pool import rule_pool

PERIOD = 50
LENGTH = 200
N_STARTS = 100


def starting_rules(
    rule: str | Rule | None,
    labels: LabelsOption,
    world: WorldOption,
    split: str | None,
    n_rules: int | None,
) -> list[Rule]:
    """The one rule that is given, or some of a split's."""
    if split is None:
        if n_rules is not None:
            raise BioenvError("n_rules counts the starting rules of a split: give a split as well")
        return [choose_rule(rule, labels, world)]
    if rule is not None or labels is not None:
        raise BioenvError("with a split, episodes draw their own rules: give no rule or labels")
    pool = rule_pool(split, N_STARTS if n_rules is None else n_rules, None, choose_world(world))
    return [pool.rule(index) for index in range(pool.size)]


class BodyDriftEnv(BodyEnv):
    """Body-v0, but after every `period` cells a quarter to a half of the spawns change kind.

    Nothing announces a mutation: an agent must notice it in the kinds that its actions reveal.
    Each episode starts from the rule that `rule` or `labels` gives, or from one of a `split`.
    """

    def __init__(
        self,
        rule: str | Rule | None = None,
        labels: LabelsOption = None,
        render_mode: str | None = None,
        period: int = PERIOD,
        length: int = LENGTH,
        *,
        world: WorldOption = None,
        split: str | None = None,
        n_rules: int | None = None,
        **body: Any,
    ) -> None:
        check_number("period", period, 1, MAX_LENGTH, whole=True)
        self.period = period
        starts = starting_rules(rule, labels, world, split, n_rules)
        super().__init__(starts[0], None, render_mode, length=length, **body)
        self._starts = starts

    @property
    def rule(self) -> Rule:
        """The rule as it is now. Setting it replaces the rule that episodes start from."""
        return self._rule

    @rule.setter
    def rule(self, rule: str | Rule) -> None:
        self._variants = variants_of(rule_for(self.world, rule))
        self._starts = [self._variants.origin]
        self._become(0)

    @property
    def strain(self) -> Clause | None:
        """The clause that now stands in front of the starting rule."""
        return self._variants.strains[self._variant]

    def seeded(self) -> None:
        # A generator of their own, so that a seed gives the same cells as in Body-v0.
        self._mutations = self.np_random.spawn(1)[0]

    def begin(self) -> None:
        if len(self._starts) > 1:
            self._variants = variants_of(self._starts[self._mutations.integers(len(self._starts))])
        self._become(0)

    def step(self, action: SupportsIndex) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        outcome = super().step(action)
        if self.age % self.period == 0 and self._living:
            self._become(self._variants.mutate(self._variant, self._mutations))
        return outcome

    def sight(self) -> Sight:
        strain = self.strain
        note = f"Strain: {strain.condition} -> {self.world.kinds[strain.kind]}" if strain else ""
        return replace(super().sight(), note=note)

    def _become(self, variant: int) -> None:
        self._variant = variant
        self._rule = self._variants.rule(variant)
        self._kinds = self._variants.kinds[variant].tobytes()
