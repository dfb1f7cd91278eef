"""The checked options that say how few-shot tasks are drawn."""

from collections.abc import Sequence
from dataclasses import dataclass

from bioenv.errors import check_number
from bioenv.splits.pool import RulePool, rule_pool
from bioenv.tasks import kinds_to_show, label_count
from bioenv.world import World

TRIES = 200  # to draw labels that show enough kinds; with many kinds, the last try may not


@dataclass(frozen=True)
class TaskSource:
    pool: RulePool
    n_labels: int
    kinds_to_show: int
    noise: float
    on_a_table: bool  # if so, an agent is never asked about a row that it was given

    @staticmethod
    def of(
        split: str | None,
        n_rules: int | None,
        families: str | Sequence[str] | None,
        world: World,
        n_labels: int | None,
        noise: float,
    ) -> TaskSource:
        check_number("noise", noise, 0, 1)
        pool, count = rule_pool(split, n_rules, families, world), label_count(world, n_labels)
        to_show = kinds_to_show(pool.rule(0), count)
        return TaskSource(pool, count, to_show, float(noise), world.truth is not None)

    @property
    def world(self) -> World:
        return self.pool.world
