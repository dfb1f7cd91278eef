"""What the environments make of their options."""

from collections.abc import Collection, Mapping
from dataclasses import fields
from typing import Any

from bioenv.body import Body
from bioenv.cells import CELL_WORLD
from bioenv.errors import BioenvError, quote
from bioenv.files import PathLike
from bioenv.labels import Labels
from bioenv.rules import Rule, parse_rule
from bioenv.rules.families import families_of
from bioenv.tables import read_world
from bioenv.tasks import make_task
from bioenv.world import World

DEFAULT_RULE = "list:7"

# The mappings are the forms that a spec's JSON holds.
WorldOption = World | PathLike | Mapping[str, Any] | None
LabelsOption = Labels | PathLike | Mapping[str, Any] | None


def choose_world(world: WorldOption, *others: object) -> World:
    """The world if one is given, else that of a given `Rule` or `Labels`, else the cells."""
    if world is None:
        return next((o.world for o in others if isinstance(o, Rule | Labels)), CELL_WORLD)
    return World.from_dict(world) if isinstance(world, Mapping) else read_world(world)


def choose_rule(rule: str | Rule | None, labels: LabelsOption, world: WorldOption = None) -> Rule:
    """The given rule, a table's class column, the simplest that fits the labels, or a default."""
    chosen = choose_world(world, rule, labels)
    if isinstance(labels, Mapping):
        labels = Labels.from_arrays(labels["X"], labels["y"], chosen)
    if labels is not None:
        if rule is None and chosen.truth is not None:
            raise BioenvError("a table's class column is its truth, so labels would be ignored")
        rule = make_task(rule, labels, world=chosen).rule
    elif rule is None and chosen.truth is None:
        families = families_of(chosen)
        rule = DEFAULT_RULE if "list" in families else f"{families[0]}:7"
    return rule_for(chosen, rule)


def rule_for(world: World, rule: str | Rule | None) -> Rule:
    parsed = parse_rule(rule, world)
    if parsed.world is not world and parsed.world != world:
        raise BioenvError(f"the rule is for {parsed.world}, but the body's world is {world}")
    return parsed


def choose_body(world: World, options: Mapping[str, Any]) -> Body:
    """The body that is described by the options that an environment has not taken for itself."""
    if "split" in options:
        raise BioenvError(
            "this environment has one rule, and so no split. Use BodyFewShot-v0 or BodyDrift-v0, "
            "or take a rule from a split, as in rule=bioenv.draw_task(0, split='test').rule"
        )
    if unknown := sorted(options.keys() - {field.name for field in fields(Body)}):
        raise BioenvError(f"this environment has no option {quote(unknown[0])}")
    return Body.of(world, **options)


def check_reset_options(options: Mapping[str, Any] | None, known: Collection[str] = ()) -> None:
    """An option that `reset` ignored would make a training run silently wrong."""
    for name in options or ():
        if name in ("rule", "labels"):
            raise BioenvError(
                "reset does not change the rule: pass rule or labels to make or make_vec"
            )
        if name not in known:
            takes = f"only {', '.join(known)}" if known else "none"
            raise BioenvError(
                f"reset has no option {quote(name)}: it takes {takes}. "
                "Pass a body's options to make or make_vec, and a seed as reset(seed=...)."
            )


def action_error(action: object, world: World) -> BioenvError:
    *first, last = (f"{index} ({name})" for index, name in enumerate(world.actions))
    return BioenvError(f"an action must be {', '.join(first)} or {last}, not {quote(action)}")
