"""The eye's network, which reads a cell's attributes from its picture. It never sees a kind."""

import functools
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path

import numpy as np
import platformdirs
from filelock import FileLock
from rich.console import Console
from rich.progress import track

from bioenv.cells import BITS, CELL_WORLD, CELLS
from bioenv.errors import BioenvError
from bioenv.pictures.camera import Camera
from bioenv.pictures.prepare import Pictures
from bioenv.world import Ints

from .checkpoints import FORMAT, load_tensors, save_tensors
from .network import COMPACT, Network
from .training import Batch, Trainer, as_tensor, probabilities, repeatable

STEPS = 1500
BATCH_SIZE = 32
LEARNING_RATE = 0.005

# With no inner shape, the inner colour cannot be seen. It is read as Black, as such cells spawn.
_LOOKS_LIKE = np.array(
    [(c._replace(inner_color="Black") if c.inner_shape == "None" else c).id for c in CELLS]
)
_VISIBLE = np.unique(_LOOKS_LIKE)


def read_cells(camera: Camera, pictures: Pictures) -> Ints:
    """The id of the likeliest cell in each of the camera's pictures."""
    network = trained_reader(camera)
    with repeatable():
        evidence = np.log(probabilities(network, pictures) + 1e-30)
    return _VISIBLE[(evidence @ BITS[_VISIBLE].T).argmax(axis=1)]


@functools.lru_cache(maxsize=4)
def trained_reader(camera: Camera) -> Network:
    """The reader from the user's cache, trained first if it is missing or damaged."""
    path = cache_path(camera)
    with suppress(BioenvError):
        return _load(path, camera)
    with ExitStack() as stack:
        # One process trains while the others wait. With a read-only home, each trains its own.
        with suppress(OSError):
            stack.enter_context(FileLock(path.with_suffix(".lock")))
        with suppress(BioenvError):
            return _load(path, camera)
        network = train_reader(camera)
        try:
            save_tensors(path, network.state_dict(), {})
        except BioenvError as error:
            Console(stderr=True).out(f"The eye is not cached: {error}", highlight=False)
        return network


def cache_path(camera: Camera) -> Path:
    """Named after the recipe and after how cells look, so that a change to either trains anew."""
    recipe = FORMAT, COMPACT, STEPS, BATCH_SIZE, LEARNING_RATE
    looks = camera.photograph(_VISIBLE[::7], np.random.default_rng(0))
    key = zlib.crc32(looks.data, zlib.crc32(repr(recipe).encode()))
    return platformdirs.user_cache_path("bioenv") / f"eye-{camera.size}-{key:08x}.safetensors"


def train_reader(camera: Camera) -> Network:
    """Learn from fresh photographs of random cells. Every agent's seed gets the same reader."""
    rng = np.random.default_rng(0)
    network = Network(COMPACT, camera.shape, CELL_WORLD.sizes)

    def batches() -> Iterator[Batch]:
        title = "Training the eye (first use only)"
        for _ in track(range(STEPS), title, console=Console(stderr=True)):
            cells = rng.choice(_LOOKS_LIKE, BATCH_SIZE)
            yield as_tensor(camera.photograph(cells, rng)), BITS[cells]

    with repeatable():
        Trainer(network, STEPS, LEARNING_RATE).learn(batches())
    return network


def _load(path: Path, camera: Camera) -> Network:
    weights, _ = load_tensors(path)
    network = Network(COMPACT, camera.shape, CELL_WORLD.sizes)
    try:
        network.load_state_dict(weights)
    except RuntimeError as error:
        raise BioenvError(f"{path}: holds another network") from error
    return network
