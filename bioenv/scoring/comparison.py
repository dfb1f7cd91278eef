"""A whole comparison, from its plan to its report."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import Any

from bioenv.errors import BioenvError, check_number
from bioenv.files import PathLike, write_text
from bioenv.scoring import folder
from bioenv.scoring.entrant import Entrant, is_users, list_agents, try_to_enter
from bioenv.scoring.journal import open_journal, read_journal
from bioenv.scoring.options import make_plan
from bioenv.scoring.plan import Plan, Trial
from bioenv.scoring.pool import Pool, open_pool
from bioenv.scoring.record import Record
from bioenv.scoring.report import tables
from bioenv.scoring.settings import ADVICE, Settings, check_same_run, read_settings, settings_of
from bioenv.scoring.summary import Summary, summarise
from bioenv.scoring.trial import try_trial
from bioenv.scoring.worker import Lost
lazy from bioenv.scoring.report.page import render_page

# Seconds for one agent on one task. Some installed agents first train for minutes, as they should.
USERS_TIME_LIMIT, INSTALLED_TIME_LIMIT = 60, 1800
REPEATED_TRIALS = 5  # one of each family

Progress = Callable[[str, int, int], Any]


class Comparison(Summary):
    """What `compare` returns. A notebook shows it as its leaderboard."""

    def _repr_html_(self) -> str:
        board = tables.leaderboard(self) if self.entrants else tables.Table([], [])
        return tables.as_html(board, tables.describe(self.plan), *tables.remarks(self))


def compare(
    agents: PathLike | Iterable[PathLike],
    out: PathLike,
    *,
    jobs: int | None = None,
    cluster: str | None = None,
    time_limit: float | None = None,
    on_progress: Progress | None = None,
    **options: Any,
) -> Comparison:
    """Run the comparison into the folder `out`, or finish the same one that was begun there.

    The options are those of the command: `protocol`, `feedback`, `world`, `kind`, `rule`, `labels`,
    `split`, `n_labels`, `noise`, `tasks`, `episodes`, `curve` and `seed`. `on_progress` gets the
    agent at work, the number of trials done, and the number in all.
    """
    names, notes = list_agents(agents)
    plan = replace(make_plan(names, **options), notes=tuple(notes))
    if isinstance(agents, str):
        plan.sources["agents"] = agents
    if plan.leave_one_out and plan.tasks < 2:
        raise BioenvError("leave-one-out needs at least 2 labels")
    stored = read_settings(Path(out).expanduser())
    if stored and stored["format_version"] == 1 and options.get("split") is None:
        plan = replace(plan, split=None)  # its tasks were drawn before there were splits
    return run_plan(plan, out, jobs, cluster, time_limit, on_progress)


def run_plan(
    plan: Plan,
    out: PathLike,
    jobs: int | None = None,
    cluster: str | None = None,
    time_limit: float | None = None,
    on_progress: Progress | None = None,
) -> Comparison:
    out = Path(out).expanduser()
    if time_limit is not None:
        check_number("--time-limit", time_limit, 0.1, 1_000_000)
    limits = {
        name: time_limit or (USERS_TIME_LIMIT if is_users(name) else INSTALLED_TIME_LIMIT)
        for name in plan.agents
    }
    with open_pool(plan, jobs, cluster, limits) as pool:
        entrants = _entrants(plan, pool)
        settings = settings_of(plan, entrants)
        if read_settings(out) is None:
            folder.check_unused(out, plan)
        trials = {one.name: list(plan.trials(one.name, one.learns_from_labels)) for one in entrants}
        with folder.locked(out):
            done = read_journal(out, plan)
            settings, notes = _resume(out, plan, settings, trials, done, pool)
            folder.write_settings(out, plan, settings)
            for entrant in (entrant for entrant in entrants if entrant.error):
                done |= {t: Record.failed(t, entrant.error) for t in trials[entrant.name]}
            total = sum(map(len, trials.values()))
            missing = {name: [t for t in own if t not in done] for name, own in trials.items()}
            with open_journal(out) as add:
                for record in _run(pool, missing):
                    add(record)
                    done[record.trial] = record
                    if on_progress:
                        on_progress(record.agent, len(done), total)
            records = [done[trial] for own in trials.values() for trial in own]
            folder.write_results(out, plan, entrants, records)
            summary = summarise(plan, entrants, records, [*plan.notes, *notes])
            folder.write_intervals(out, summary)
            write_text(out / folder.REPORT, render_page(summary, settings))
    return Comparison(**vars(summary))


def _entrants(plan: Plan, pool: Pool) -> list[Entrant]:
    """A slip in one of our own names stops the run. A user's code that cannot load does not."""
    found = {}
    for name, answer in pool.run(try_to_enter, {name: [name] for name in plan.agents}):
        found[name] = answer
        import_module("bioenv.scoring.report.page")  # while the workers load their libraries
    entrants = [
        Entrant(name, error=found[name].cause) if isinstance(found[name], Lost) else found[name]
        for name in plan.agents
    ]
    for entrant in entrants:
        if entrant.error and not is_users(entrant.name):
            raise BioenvError(entrant.error)
    return entrants


def _run(pool: Pool, series: dict[str, list[Trial]]) -> Iterator[Record]:
    for trial, answer in pool.run(try_trial, series):
        yield Record.failed(trial, answer.cause) if isinstance(answer, Lost) else answer


def _resume(
    out: Path,
    plan: Plan,
    settings: Settings,
    trials: dict[str, list[Trial]],
    done: dict[Trial, Record],
    pool: Pool,
) -> tuple[Settings, list[str]]:
    """Check that the folder's results belong to this run. Returns the settings and any notes."""
    stored = read_settings(out)
    if stored is None:
        return settings, []
    check_same_run(out, stored, settings, dict.fromkeys(trial.agent for trial in done), plan.agents)
    origin = {key: stored[key] for key in ("format_version", "versions")}
    is_old = settings | origin != settings
    # No fingerprint covers a user's weights or imports, and our own agents change between versions.
    doubtful = {
        name: [trial for trial in own if trial in done][:REPEATED_TRIALS]
        for name, own in trials.items()
        if name in settings["fingerprints"] or (is_old and not all(t in done for t in own))
    }
    for record in _run(pool, doubtful):
        if not _same_outcome(record, done[record.trial]):
            raise BioenvError(
                f"{out} holds results that {record.agent} no longer gives: it has changed, "
                f"or it does not follow the seed. {ADVICE}"
            )
    if not is_old:
        return settings, []
    note = (
        f"This run was begun by bioenv {stored['versions'].get('bioenv')} with other versions of "
        "its agents or libraries, and its results are kept. To measure afresh, use another folder."
    )
    has_splits = stored["format_version"] > 1
    return settings | origin | {"command": settings["command"] if has_splits else None}, [note]


def _same_outcome(first: Record, second: Record) -> bool:
    returns = first.mean_return, second.mean_return  # a point of the curve has none
    return math.isclose(first.accuracy, second.accuracy) and (
        math.isclose(*returns) or all(map(math.isnan, returns))
    )
