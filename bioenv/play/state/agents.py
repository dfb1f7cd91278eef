"""The agents in a student's words."""

from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from bioenv.cells import CELL_WORLD
from bioenv.language import later, tr
from bioenv.world import World

# In the order of the picker: the name, and what it does.
AGENTS = {
    "mlp": (
        later("Neural network"),
        later("Starts from nothing, and adjusts its weights until it gets your labels right."),
    ),
    "id3": (
        later("Decision tree"),
        later("Asks one question after another, such as: what is the outer colour?"),
    ),
    "bayes": (
        later("Rule finder"),
        later("Tries thousands of short rules, and believes those that fit your labels."),
    ),
    "meta": (
        later("Seasoned network"),
        later("Has practised on many other rules, so it reads your labels without any training."),
    ),
    "svm": (
        later("Border drawer"),
        later("Draws the widest border that it can between the kinds."),
    ),
    "kernel-ridge": (
        later("Look-alike voter"),
        later("Lets your labels vote, and listens most to those that look most alike."),
    ),
    "majority": (later("One-track mind"), later("Always picks the kind with the most labels.")),
    "random": (later("Dice roller"), later("Guesses. Any learner should beat it.")),
    "oracle": (later("Know-all"), later("Is told the rule, so it shows what a perfect score is.")),
    "ideal": (
        later("Ideal student"),
        later("Knows which sorts of rule exist, and makes the best guess that the labels allow."),
    ),
    "ppo": (
        later("Trial and error"),
        later("Ignores your labels. It lives many lives and repeats what paid off, which is slow."),
    ),
    "dqn": (
        later("Reward counter"),
        later("Ignores your labels. It lives many lives and learns what each action is worth."),
    ),
    "cnn": (later("Picture network"), later("Looks at small patches of a picture of the cell.")),
    "dense": (later("Pixel network"), later("Looks at all the pixels of the cell at once.")),
    "eye": (
        later("Trained eye"),
        later("Reads shapes and colours from a picture, and then learns your labels."),
    ),
}
ONLY_FOR_CELLS = ("ideal", "cnn", "dense", "eye")
NOT_FOR_THE_GAME = ("linucb", "thompson", "ridge", "recurrent-ppo")  # they learn during a life
EXTRAS = {"stable_baselines3": ("ppo", "dqn"), "torch": ("cnn", "dense", "eye")}


def agents_for(world: World, installed: Sequence[str]) -> list[str]:
    """Those that can play this world: ours in the picker's order, and then a user's own."""
    unfit = NOT_FOR_THE_GAME + (() if world is CELL_WORLD else ONLY_FOR_CELLS)
    unfit += tuple(name for extra in EXTRAS if not find_spec(extra) for name in EXTRAS[extra])
    names = dict.fromkeys([*AGENTS, *installed])
    return [name for name in names if name in installed and name not in unfit]


def agent_title(spec: str) -> str:
    name = spec.partition("(")[0]
    return tr(AGENTS[name][0]) if name in AGENTS else spec if "(" in spec else Path(spec).name
