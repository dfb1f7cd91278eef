"""From the options of `evaluate` and `compare` to a plan. One that would be ignored is refused."""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from bioenv.cells import CELL_WORLD
from bioenv.errors import BioenvError, check_number
from bioenv.files import PathLike
from bioenv.labels import Labels, read_labels
from bioenv.labels.pair import read_test_world
from bioenv.learning.lookup import AgentSpec, name_of, names_file
from bioenv.learning.saved import SavedAgent, load_agent
from bioenv.rules import Rule, parse_rule
from bioenv.scoring.plan import ASKING, DRIFT, FEEDBACKS, FEW_SHOT, ONLINE, PROTOCOLS, Plan
from bioenv.splits import SPLITS
from bioenv.tables import read_world
from bioenv.tasks import label_count, make_task
from bioenv.words import name_index
from bioenv.world import World

TASKS, MAX_TASKS = 200, 10_000_000
EPISODES = 20  # lives in each task, where a life costs the agent nothing
CURVE = (5, 10, 30, 100)


def make_plan(
    agents: Sequence[AgentSpec],
    *,
    protocol: str = FEW_SHOT,
    feedback: str | None = None,
    world: World | PathLike | None = None,
    kind: str | None = None,
    rule: str | Rule | None = None,
    labels: PathLike | Labels | None = None,
    split: str | None = None,
    n_labels: int | None = None,
    noise: float = 0.0,
    tasks: int = TASKS,
    episodes: int | None = None,
    curve: Iterable[int] | None = None,
    seed: int = 0,
    sources: dict[str, str | None] | None = None,
) -> Plan:
    """`sources` holds the `world` and `kind` as they were typed, if the world is already open."""
    protocol = _choice(protocol, PROTOCOLS, "protocol")
    has_feedback = protocol in (ONLINE, DRIFT)
    if episodes is None:
        episodes = 1 if has_feedback else EPISODES
    check_number("episodes", episodes, 1, MAX_TASKS, whole=True)
    check_number("tasks", tasks, 1, MAX_TASKS, whole=True)
    check_number("seed", seed, 0, whole=True)
    check_number("noise", noise, 0, 1)
    named: dict[str, Any] = sources or {"world": world, "kind": kind}
    world = _open_world(world, kind, rule, labels)
    if world.truth is not None:  # a copy of the labels would have lost the numbers behind the bands
        named = named | {"labels": labels}
    if world.truth is not None and isinstance(named["world"], str | os.PathLike):
        world = _as_saved_agents_read_it(world, named["world"], agents)
    rule = None if rule is None else parse_rule(rule, world)
    given = None if labels is None else make_task(rule, read_labels(labels, world), seed, world)
    leave_one_out = given is not None and given.inferred and not has_feedback
    draws_rules = rule is None and given is None and world.truth is None

    if not has_feedback:
        _refuse(feedback, "--feedback is for the online and drift protocols")
    if draws_rules:
        split = _choice(split or "test", SPLITS, "split")
    else:
        _refuse(split, "--split chooses among drawn rules, but here the truth is already given")
    if protocol == DRIFT and world.truth is not None:
        _refuse(rule is None, "a table's class column cannot mutate: give --rule as well")
    if protocol != FEW_SHOT:
        _refuse(curve, "--curve is for the few-shot protocol")
    if given is None:
        n_labels = 0 if has_feedback and not n_labels else label_count(world, n_labels)
        _refuse(noise and not n_labels, "--noise makes labels wrong: give some with --n-labels")
    else:
        _refuse(protocol == ASKING, "the agent picks its cells when asking: leave out --labels")
        _refuse(n_labels is not None or noise, "--n-labels and --noise do not change --labels")
        n_labels = len(given.labels) - leave_one_out
        tasks = len(given.labels) if leave_one_out else tasks

    return Plan(
        agents=_by_name(agents),
        protocol=protocol,
        feedback=_choice(feedback or "kind", FEEDBACKS, "feedback") if has_feedback else None,
        world=world,
        rule=rule,
        split=split,
        given=given,
        leave_one_out=leave_one_out,
        n_labels=n_labels,
        noise=float(noise),
        tasks=tasks,
        episodes=episodes,
        curve=_curve(curve, world) if protocol == FEW_SHOT and given is None else (),
        seed=seed,
        sources={k: str(v) for k, v in named.items() if isinstance(v, str | os.PathLike)},
    )


def _choice(word: str, choices: tuple[str, ...], what: str) -> str:
    return choices[name_index(str(word), choices, what)]


def _refuse(ignored: Any, message: str) -> None:
    if ignored:
        raise BioenvError(message)


def _by_name(agents: Sequence[AgentSpec]) -> dict[str, AgentSpec]:
    names = [name_of(agent) for agent in agents]
    _refuse(not names, "name at least one agent to compare, such as mlp,bayes")
    for name in names:
        _refuse(names.count(name) > 1, f"the agent {name} is named twice")
    return dict(zip(names, agents, strict=True))


def _open_world(
    world: World | PathLike | None,
    kind: str | None,
    rule: str | Rule | None,
    labels: PathLike | Labels | None,
) -> World:
    """The world that is named, or else that of a rule or of labels given as objects."""
    if world is None or isinstance(world, World):
        _refuse(kind, "--kind names a column of the file given as --world")
    if world is None:
        held = (one.world for one in (rule, labels) if isinstance(one, Rule | Labels))
        return next(held, CELL_WORLD)
    if labels is None or isinstance(labels, Labels) or isinstance(rule, Rule):
        return read_world(world, kind)
    return read_test_world(world, labels, kind)


def as_saved(agent: AgentSpec) -> SavedAgent | None:
    if isinstance(agent, str | os.PathLike) and names_file(os.fspath(agent)):
        return load_agent(agent)
    return agent if isinstance(agent, SavedAgent) else None


def _as_saved_agents_read_it(table: World, path: PathLike, agents: Sequence[AgentSpec]) -> World:
    """A file of test rows has its own values and bands, but a saved agent needs those it knows."""
    for agent in agents:
        with suppress(BioenvError):  # it is then that agent's failure, and not the whole run's
            saved = as_saved(agent)
            if saved and saved.world.is_table and not table.reads_like(saved.world):
                rows = read_labels(path, saved.task.world).world
                return replace(rows, name=table.name, notes=(f"Read as {saved.world.name} was.",))
    return table


def _curve(counts: Iterable[int] | None, world: World) -> tuple[int, ...]:
    if counts is None:
        return tuple(count for count in CURVE if count <= 0.8 * len(world.spawnable))
    return tuple(label_count(world, count, "each count of the curve") for count in counts)
