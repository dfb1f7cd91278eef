"""An agent as a comparison lists it: what it is given, and whether it is ranked."""

import hashlib
import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from bioenv.errors import BioenvError, quote
from bioenv.files import PathLike
from bioenv.learning.abilities import Abilities
from bioenv.learning.lookup import agent_names, names_file, source_file
from bioenv.learning.spec import split_specs
from bioenv.scoring.homework import learners_in
from bioenv.scoring.plan import ASKING, Plan
from bioenv.scoring.trial import cause_of


@dataclass(frozen=True)
class Entrant:
    name: str
    given: str = ""
    ranked: bool = True
    pretrained: bool = False
    learns_from_labels: bool = False
    fingerprint: str | None = None  # of a saved file or a user's module: an edit makes another run
    error: str = ""  # why it could not be made

    @property
    def title(self) -> str:
        marks = ["reference"] * (not self.ranked) + ["pretrained"] * self.pretrained
        return f"{self.name} ({', '.join(marks)})" if marks else self.name


def list_agents(agents: PathLike | Iterable[object]) -> tuple[list[str], list[str]]:
    """The names, and notes on files left out. A folder stands for each learner in it."""
    if isinstance(agents, str | os.PathLike):
        agents = split_specs(os.fspath(agents))
    names: list[str] = []
    notes: list[str] = []
    for agent in agents:
        if not isinstance(agent, str | os.PathLike):
            raise BioenvError(
                f"compare's workers need each agent by name, not {quote(agent)}. "
                'Put its class in a file, and write "module:Name".'
            )
        name = os.fspath(agent)
        is_folder = name not in agent_names() and os.path.isdir(os.path.expanduser(name))  # noqa: PTH111, PTH112
        found, remarks = learners_in(Path(name).expanduser()) if is_folder else ([name], [])
        names += found
        notes += remarks
    return names, notes


def is_users(name: str) -> bool:
    """Whether the name is that of a module or file, and not that of an installed agent."""
    head = name.partition("(")[0]
    return ":" in head or head.lower().endswith(".py") or names_file(name)


def enter(plan: Plan, name: str) -> Entrant:
    spec = plan.agents[name]
    abilities = plan.make_agent(name, plan.seed).abilities
    is_fixed = abilities.learns_from == "nothing" and not (plan.feedback and abilities.observes)
    # A fixed agent knows one rule, and may have seen the very label that is held out.
    is_trained = is_fixed and (abilities.pretrained or not abilities.observes)
    is_astray = is_trained and (plan.draws_rules or plan.inferred)
    knows_the_body = bool(plan.feedback) and abilities.learns_from == "body"
    return Entrant(
        name,
        _given(plan, abilities, is_fixed)
        + ", for another rule" * (is_trained and plan.draws_rules),
        ranked=not (abilities.reference or is_astray or knows_the_body),
        pretrained=abilities.pretrained,
        learns_from_labels=abilities.learns_from == "labels",
        fingerprint=_fingerprint(name) if isinstance(spec, str) else None,
    )


def try_to_enter(plan: Plan, name: str) -> Entrant:
    try:
        return enter(plan, name)
    except BaseException as error:  # in a worker, even an exit or an interrupt is the agent's
        return Entrant(name, error=cause_of(error))


def _given(plan: Plan, abilities: Abilities, is_fixed: bool) -> str:
    if is_fixed and abilities.observes and not abilities.pretrained:
        return "nothing, as it learns only under the online and drift protocols"
    if is_fixed:
        return abilities.given or "its own training"
    if abilities.learns_from == "body":
        return abilities.given or "the body"
    labels = f"{plan.n_labels} labels"
    if plan.feedback:
        feedback = "each kind" if plan.feedback == "kind" else "each reward"
        has_labels = plan.n_labels and abilities.learns_from == "labels"
        labels = f"{labels}, then {feedback}" if has_labels else feedback
    elif plan.protocol == ASKING:
        labels += " of its choice" if abilities.asks else " at random"
    else:
        return abilities.given or labels
    return f"{abilities.given}; {labels}" if abilities.given else labels


def _fingerprint(name: str) -> str | None:
    source = Path(name).expanduser() if names_file(name) else source_file(name)
    return hashlib.sha256(source.read_bytes()).hexdigest()[:16] if source else None
