"""Finding an agent by name: an entry point, `module:Name`, `file.py:Name`, or a saved file."""

import copy
import functools
import inspect
import os
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from bioenv.cells import CELL_WORLD
from bioenv.errors import BioenvError, check_number, quote, suggest
from bioenv.files import PathLike
from bioenv.language import tr
from bioenv.learning.adapter import Adapter
from bioenv.learning.agent import Agent, Learner
from bioenv.learning.loading import resolve, resolve_entry_point, resolve_file
from bioenv.learning.neighbours import enter_folder
from bioenv.learning.registry import agent_names, target_of
from bioenv.learning.saved import SavedAgent, load_agent
from bioenv.learning.spec import PYTHON_FILE, parse_spec
from bioenv.tables import read_world
from bioenv.world import World

AgentSpec = PathLike | type | Agent  # a name with options, a saved file, a class or an object
Options = dict[str, Any]
Parameters = list[inspect.Parameter]

_IMPORT_PATH = re.compile(r"\w+(\.\w+)*:\w+(\.\w+)*")


def names_file(spec: str) -> bool:
    """Whether `spec` is the path of a saved agent. An installed agent's name goes first."""
    if target_of(spec) or PYTHON_FILE.match(spec):
        return False
    # pathlib would raise on a spec that is too long for a file's name.
    return os.path.isfile(os.path.expanduser(spec))  # noqa: PTH111, PTH113


def name_of(spec: AgentSpec) -> str:
    if isinstance(spec, str | os.PathLike):
        return os.fspath(spec)
    return spec.__name__ if isinstance(spec, type) else type(spec).__name__


def load_users_code(spec: AgentSpec) -> bool:
    """Whether the agent is a user's class or object. If so, its imports have now been run."""
    if not isinstance(spec, str | os.PathLike):
        return True
    text = os.fspath(spec)
    if not _names_code(text):
        return False
    _find(parse_spec(text)[0], Path.cwd())
    return True


def source_file(spec: str) -> Path | None:
    """The file that holds the class, if the agent is named as `module:Name` or by its file."""
    if not _names_code(spec):
        return None
    module = inspect.getmodule(_find(parse_spec(spec)[0], Path.cwd())[0])
    return Path(module.__file__) if module and module.__file__ else None


def _names_code(spec: str) -> bool:
    return not names_file(spec) and bool(PYTHON_FILE.match(spec) or ":" in parse_spec(spec)[0])


def make_agent(
    name: AgentSpec = "mlp", seed: int = 0, world: World | None = None, **options: Any
) -> Agent:
    """A fresh agent, such as `mlp`, `mlp(hidden=5)` or `sklearn.svm:SVC`, or a saved one.

    A class is called with the options. An object is copied, and keeps its own seed. The world is
    that of the cells, unless the object or the saved agent has its own.
    """
    check_number("seed", seed, 0, whole=True)
    title, world = name_of(name), None if world is None else read_world(world)
    if isinstance(name, type):
        agent = _build(title, name, _parameters(name), seed, world, options)
    elif isinstance(name, str | os.PathLike) and not names_file(title):
        title, typed_options = parse_spec(title)
        if file := PYTHON_FILE.match(title):
            enter_folder(Path(file["path"]).expanduser().resolve().parent)
        agent = _build(title, *_find(title, Path.cwd()), seed, world, {**typed_options, **options})
    elif options:
        raise BioenvError(f"{title}: a saved agent or an object takes no options")
    else:
        agent = load_agent(title) if isinstance(name, str | os.PathLike) else copy.deepcopy(name)
    return _in_world(agent, title, world)


def _in_world(agent: Any, name: str, world: World | None) -> Agent:
    if isinstance(agent, SavedAgent):
        if world is not None and not world.reads_like(agent.world):
            raise BioenvError(
                f"{name}: was trained on {agent.world.name}, whose attributes and kinds "
                f"differ from those of {world.name}"
            )
        return agent
    if not isinstance(agent, Learner | Adapter):
        return Adapter(agent, name, world or CELL_WORLD)
    if world is not None:
        agent.world = world.blind
    return agent


def _build(
    name: str,
    factory: Callable[..., Any],
    parameters: Parameters,
    seed: int,
    world: World | None,
    options: Options,
) -> Any:
    names = [parameter.name for parameter in parameters]
    if not any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters):
        _check_options(name, options, [known for known in names if known != "world"])
    offered = {"seed": seed, "random_state": seed % 2**32, "world": (world or CELL_WORLD).blind}
    try:
        return factory(**{key: offered[key] for key in names if key in offered} | options)
    except Exception as error:
        raise BioenvError(f"agent {name}: {error}") from error


def _parameters(factory: Callable[..., Any]) -> Parameters:
    return list(inspect.signature(factory).parameters.values())


def _check_options(name: str, options: Options, known: list[str]) -> None:
    for option in options:
        if option not in known:
            hint = suggest(option, known) if known else tr("It has none.")
            problem = tr("agent {name} has no option {option}.", name=name, option=quote(option))
            raise BioenvError(f"{problem} {hint}")


@functools.cache
def _find(name: str, folder: Path) -> tuple[Callable[..., Any], Parameters]:
    """The class and its parameters. A name may mean another class in another `folder`."""
    target, file = target_of(name), PYTHON_FILE.match(name)
    if not (target or file or _IMPORT_PATH.fullmatch(name)):
        if Path(name).suffix or os.sep in name:
            raise BioenvError(
                tr(
                    "agent {name}: no such file. Name a class as module:Name.",
                    name=quote(name, 200),
                )
            )
        raise BioenvError(
            f"{tr('unknown agent {name}.', name=quote(name))} {suggest(name, agent_names())}"
        )
    try:
        if file:
            factory = resolve_file(Path(file["path"]), file["name"] or "")
        else:
            factory = resolve_entry_point(target) if target else resolve(name)
        return factory, _parameters(factory)
    except BioenvError:
        raise
    except (Exception, SystemExit) as error:
        cause = _misnamed(name.partition(":")[0]) or f"{type(error).__name__}: {error}"
        raise BioenvError(
            tr("agent {name} cannot be loaded: {cause}", name=name, cause=cause)
        ) from error


def _misnamed(module: str) -> str:
    """Why a file in the current folder is not the module that was found, if it is not."""
    own, found = Path(f"{module}.py").resolve(), getattr(sys.modules.get(module), "__file__", None)
    if found and own.is_file() and own != Path(found).resolve():
        return f"another module or package is named {module} too. Write {own.name}:Name."
    return ""
