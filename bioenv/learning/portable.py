"""A fitted learner as plain data, for worlds in which it will meet rows that it has never seen."""

import base64
import io
import json
import re
import zipfile
import zlib
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bioenv.errors import BioenvError, quote
from bioenv.labels.labels import Labels
from bioenv.learning.agent import Learner
from bioenv.learning.loading import resolve_entry_point
from bioenv.learning.registry import agent_names, target_of
from bioenv.learning.spec import parse_spec

Arrays = dict[str, NDArray[Any]]

MAX_UNPACKED = 2**30


def pack_arrays(arrays: Arrays) -> str:
    buffer = io.BytesIO()
    np.savez_compressed(buffer, allow_pickle=False, **arrays)
    return base64.b64encode(buffer.getvalue()).decode()


def unpack_arrays(text: str) -> Arrays:
    try:
        with zipfile.ZipFile(io.BytesIO(base64.b64decode(text))) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED:
                raise ValueError(f"its arrays pass the limit of {MAX_UNPACKED // 2**20} MB")
            return {
                name.removesuffix(".npy"): np.load(archive.open(name), allow_pickle=False)
                for name in archive.namelist()
            }
    except (zipfile.BadZipFile, zlib.error, EOFError, MemoryError, RuntimeError) as error:
        raise ValueError(f"its arrays cannot be read: {error}") from error


def pack_learner(agent: Any, name: str) -> dict[str, Any]:
    short_name = _short_name(agent, parse_spec(name)[0])
    if short_name is None or agent.abilities.learns_from != "labels":
        raise BioenvError(
            f"agent {name} cannot be saved on a table, because opening the file would have to run "
            "its code or repeat its training. Save one such as bayes, mlp or id3, "
            "or give this one --labels in `bioenv predict`."
        )
    options = {key: value for key, value in agent.get_params().items() if key != "world"}
    state = agent.state()
    return {
        "name": short_name,
        "options": _checked(json.loads(json.dumps(options, default=lambda array: array.tolist()))),
        "state": None if state is None else pack_arrays(state),
    }


def _short_name(agent: Any, likely: str) -> str | None:
    """The entry point of the agent's class. The likely one goes first, to import no other."""
    if not isinstance(agent, Learner):
        return None
    for name in (likely, *agent_names()):
        target = target_of(name)
        if target and target.endswith(f":{type(agent).__name__}"):
            return name if resolve_entry_point(target) is type(agent) else None
    return None


def _checked(options: dict[str, Any]) -> dict[str, Any]:
    """Text other than a plain word could name a file or a module for the learner to load."""
    for key, value in dict(options).items():
        if not re.fullmatch(r'(?:"[\w -]*"|[^"{])*', json.dumps(value)):
            raise BioenvError(f"the option {quote(key)} must be a number or a plain word")
    return options


def unpack_learner(document: dict[str, Any], labels: Labels) -> Learner:
    target = target_of(str(document["name"]))
    factory = resolve_entry_point(target) if target else None
    if not (isinstance(factory, type) and issubclass(factory, Learner)):
        raise BioenvError(f"it needs the agent {quote(document['name'])}, which is not installed")
    learner = factory(world=labels.world, **_checked(document["options"]))
    if document["state"] is None:
        return learner.fit(labels.X, labels.y)
    learner.restore(unpack_arrays(document["state"]))
    learner.labelled_ = first = labels.world.bits_of(labels.cells[:100])
    if not np.isfinite(learner.predict_proba(first)).all():
        raise BioenvError("the agent's arrays give probabilities that are not numbers")
    return learner
