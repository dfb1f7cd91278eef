"""settings.json: all that decides a comparison's results, and whether a folder holds the same."""

import importlib.metadata
import json
import platform
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any

from bioenv.cells import CELL_WORLD
from bioenv.errors import BioenvError, quote
from bioenv.files import read_bytes
from bioenv.labels import labels_as_csv
from bioenv.scoring.entrant import Entrant
from bioenv.scoring.plan import FEW_SHOT, Plan
from bioenv.tasks import N_LABELS
from bioenv.words import command_line

FORMAT_VERSION = 2
SETTINGS, LABELS = "settings.json", "labels.csv"
ADVICE = "Nothing was changed. Choose another folder with --out."

Settings = dict[str, Any]

_LIBRARIES = {"bioenv", "numpy", "numba", "scipy", "scikit-learn", "torch", "stable_baselines3"}
_FREE_TO_DIFFER = {"format_version", "agents", "fingerprints", "versions", "command"}


def settings_of(plan: Plan, entrants: Sequence[Entrant]) -> Settings:
    options = {
        "agents": ",".join(plan.agents),
        "protocol": plan.protocol,
        "feedback": plan.feedback,
        "split": plan.split,
        "n_labels": None if plan.given else plan.n_labels,
        "noise": plan.noise or None,
        "tasks": None if plan.leave_one_out else plan.tasks,
        "seed": plan.seed,
        "episodes": plan.episodes,
        "curve": (",".join(map(str, plan.curve)) or "none") if plan.may_have_curve else None,
        "rule": plan.rule and str(plan.rule),
    }
    files = {**plan.sources, "labels": plan.sources.get("labels", plan.given and LABELS)}
    words = [
        word
        for name, value in (options | files).items()
        if value is not None
        for word in (f"--{name.replace('_', '-')}", value)
    ]
    is_nameless = plan.world != CELL_WORLD and "world" not in files
    installed = {d.name: d for n in _LIBRARIES for d in importlib.metadata.distributions(name=n)}
    return {
        "format_version": FORMAT_VERSION,
        **options,
        "world": None if plan.world == CELL_WORLD else plan.world.fingerprint[:16],
        "labels": plan.given and labels_as_csv(plan.given.labels).splitlines()[1:],
        "fingerprints": {one.name: one.fingerprint for one in entrants if one.fingerprint},
        "versions": {
            "python": platform.python_version(),
            **{name: installed[name].version for name in sorted(installed)},
        },
        "command": None
        if is_nameless
        else command_line(["bioenv", "compare", *words, "--out", "again"]),
    }


def read_settings(folder: Path) -> Settings | None:
    """Those of the run in the folder. Version 1 gets the settings that it took for granted."""
    if not (folder / SETTINGS).exists():
        return None
    try:
        stored = dict(json.loads(read_bytes(folder / SETTINGS, 2**28)))
        version = stored["format_version"]
        stored |= {key: dict(stored[key]) for key in ("fingerprints", "versions")}
    except ValueError, TypeError, KeyError, RecursionError:
        raise BioenvError(
            f"{folder} holds a {SETTINGS} that is no comparison's. {ADVICE}"
        ) from None
    if version not in (1, FORMAT_VERSION):
        raise BioenvError(
            f"{folder} holds a comparison of format version {quote(version)}. Upgrade bioenv."
        )
    if version == 1:
        stored |= {"protocol": FEW_SHOT, "n_labels": None if stored.get("labels") else N_LABELS}
    return stored


def check_same_run(
    folder: Path,
    stored: Settings,
    settings: Settings,
    begun: Collection[str],
    agents: Collection[str],
) -> None:
    """Agents may join a run. Those that have `begun` it must stay, and stay as they were."""
    for key, value in settings.items():
        if key not in _FREE_TO_DIFFER and stored.get(key) != value:
            difference = f"{key} is {quote(stored.get(key), 200)}, not {quote(value, 200)}"
            raise BioenvError(f"{folder} holds a different run: its {difference}. {ADVICE}")
    for name in begun:
        if name not in agents:
            raise BioenvError(f"{folder} holds a run of {name} too: name it again. {ADVICE}")
        if stored["fingerprints"].get(name) != settings["fingerprints"].get(name):
            raise BioenvError(f"{folder} holds a run from before {name} was edited. {ADVICE}")
