"""How well one agent does: a comparison with no other agent in it."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any

from bioenv.errors import BioenvError, check_number
from bioenv.files import PathLike
from bioenv.learning.lookup import AgentSpec, make_agent, name_of
from bioenv.scoring.entrant import enter, list_agents
from bioenv.scoring.options import MAX_TASKS, as_saved, make_plan
from bioenv.scoring.plan import Plan, Trial
from bioenv.scoring.report import tables
from bioenv.scoring.summary import Summary, summarise
from bioenv.scoring.trial import run_trial
lazy from bioenv.scoring.comparison import run_plan

MAX_LEAVE_ONE_OUT = 50  # labels; each costs one more training

Interval = tuple[float, float] | None  # 95%; None where nothing varies, or too little is known
Track = Callable[[range], Iterable[int]]


@dataclass(frozen=True)
class Evaluation:
    """A score that does not apply to the protocol or the agent is None."""

    agent: str
    given: str
    pretrained: bool
    description: str  # the run, in a few sentences
    protocol: str
    world: str
    split: str | None
    seed: int
    tasks: int
    episodes: int
    rule: str | None  # None where each episode had its own
    rule_inferred: bool
    accuracy: float
    accuracy_interval: Interval
    leave_one_out_accuracy: float | None
    log_loss: float | None
    calibration_error: float | None
    survival_rate: float
    survival_interval: Interval
    mean_return: float
    return_interval: Interval
    regret: float | None
    regret_interval: Interval
    recovery: float | None
    recovery_interval: Interval
    kinds: list[str]
    confusion: list[list[float]]  # shares of spawns, by true and then by predicted kind
    learnt: str | None  # the agent's tree or rules, if it states them
    notes: list[str]

    @property
    def heading(self) -> str:
        rule = f"\nRule: {self.rule}" * self.rule_inferred
        mark = " (pretrained)" * self.pretrained
        return f"{self.agent}{mark}, given {self.given}.\n{self.description}{rule}"

    @property
    def scores(self) -> tables.Table:
        scores: list[tuple[str, float | None, Interval]] = [
            ("regret", self.regret, self.regret_interval),
            ("recovery", self.recovery, self.recovery_interval),
            ("accuracy", self.accuracy, self.accuracy_interval),
            ("leave_one_out", self.leave_one_out_accuracy, None),
            ("survival_rate", self.survival_rate, self.survival_interval),
            ("mean_return", self.mean_return, self.return_interval),
            ("log_loss", self.log_loss, None),
            ("calibration_error", self.calibration_error, None),
        ]
        rows = []
        for score, mean, interval in scores:
            title, style = tables.SCORES[score]
            if mean is not None:
                ends = (format(end, style) for end in interval or ())
                rows.append([title, format(mean, style), " to ".join(ends)])
        return tables.Table(["", "Mean", "95% interval"], rows)

    def _repr_html_(self) -> str:
        return tables.as_html(self.scores, self.heading, *self.notes)


def evaluate(
    agent: AgentSpec = "mlp",
    *,
    episodes: int = 100,
    out: PathLike | None = None,
    jobs: int | None = None,
    time_limit: float | None = None,
    track: Track = iter,
    **options: Any,
) -> Evaluation:
    """Let the agent live `episodes` lives: all in one task if a rule or labels are given, and
    otherwise each in a task of its own.

    The options are those of the command: `protocol`, `feedback`, `world`, `kind`, `rule`, `labels`,
    `split`, `n_labels`, `noise` and `seed`. With `out`, it runs as `compare` does, in workers and
    into that folder. `track` may wrap the range of tasks in a progress bar.
    """
    if out is None and (jobs is not None or time_limit is not None):
        raise BioenvError("--jobs and --time-limit need --out: without it there are no workers")
    check_number("episodes", episodes, 1, MAX_TASKS, whole=True)
    plan = _plan(agent, episodes, options)

    def run(plan: Plan, out: PathLike | None) -> Summary:
        if out is None:
            return _run_here(plan, track)
        list_agents([agent])  # refuses what a worker could not make
        summary = run_plan(plan, out, jobs, None, time_limit)
        for name, cause in summary.failures.items():
            raise BioenvError(f"{name} failed {cause}")
        return summary

    if not plan.leave_one_out:
        return _evaluation(run(plan, out), None)
    # An agent that is already trained may have seen the very label that is held out.
    learns = make_agent(agent, plan.seed, plan.world).abilities.learns_from != "nothing"
    holds_out = learns and plan.tasks > 1 and (out is not None or plan.tasks <= MAX_LEAVE_ONE_OUT)
    held_out = run(replace(plan, episodes=1), out) if holds_out else None
    whole = replace(plan, leave_one_out=False, tasks=1, n_labels=plan.tasks)
    result = _evaluation(run(whole, None if holds_out else out), held_out)
    if holds_out:
        result.notes.append("The rule is only a guess, so judge by the leave-one-out accuracy.")
    elif learns and plan.tasks > 1:
        result.notes.append("For leave-one-out accuracy on so many labels, add --out DIR.")
    return result


def _plan(agent: AgentSpec, episodes: int, options: dict[str, Any]) -> Plan:
    """Where nothing else is asked, a saved agent is scored on the task that it learnt."""
    is_given = any(options.get(name) is not None for name in ("rule", "labels"))
    says_more = any(options.get(name) for name in ("world", "split", "n_labels", "noise"))
    if not (is_given or says_more) and (saved := as_saved(agent)):
        task = saved.task
        if task.world.is_table:
            raise BioenvError(
                f"{name_of(agent)} was trained on a table. "
                "To score it, give --world a file with rows that it has not seen."
            )
        options |= {"rule": task.rule, "labels": task.labels}
        return replace(_plan(agent, episodes, options), given=task)
    tasks, lives = (1, episodes) if is_given else (episodes, 1)
    return make_plan([agent], tasks=tasks, episodes=lives, curve=(), **options)


def _run_here(plan: Plan, track: Track) -> Summary:
    """In this process, an agent may be any object, and its errors keep their tracebacks."""
    (name,) = plan.agents
    entrant = enter(plan, name)
    trials = (Trial(name, task, plan.n_labels) for task in track(range(plan.tasks)))
    return summarise(plan, [entrant], [run_trial(plan, trial) for trial in trials])


def _evaluation(summary: Summary, held_out: Summary | None) -> Evaluation:
    plan, (entrant,) = summary.plan, summary.entrants
    name = entrant.name
    scores = summary.scores(name)

    def mean(score: str) -> float | None:
        return None if math.isnan(scores[score].mean) else scores[score].mean

    return Evaluation(
        agent=name,
        given=entrant.given,
        pretrained=entrant.pretrained,
        description=tables.describe(plan),
        protocol=plan.protocol,
        world=plan.world.name,
        split=plan.split,
        seed=plan.seed,
        tasks=plan.tasks,
        episodes=plan.tasks * plan.episodes,
        rule=None if plan.draws_rules and plan.tasks > 1 else str(plan.task(0, plan.n_labels).rule),
        rule_inferred=plan.inferred,
        accuracy=round(scores["accuracy"].mean, 12),
        accuracy_interval=scores["accuracy"].interval,
        leave_one_out_accuracy=held_out.scores(name)["accuracy"].mean if held_out else None,
        log_loss=mean("log_loss"),
        calibration_error=mean("calibration_error"),
        survival_rate=scores["survival_rate"].mean,
        survival_interval=scores["survival_rate"].interval,
        mean_return=scores["mean_return"].mean,
        return_interval=scores["mean_return"].interval,
        regret=mean("regret"),
        regret_interval=scores["regret"].interval,
        recovery=mean("recovery"),
        recovery_interval=scores["recovery"].interval,
        kinds=list(plan.world.kinds),
        confusion=summary.confusions[name].round(12).tolist(),
        learnt=summary.records[name][0].learnt,
        notes=summary.notes,
    )
