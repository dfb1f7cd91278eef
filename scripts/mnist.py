"""Train the convolutional network on a folder of MNIST files, and report its accuracy.

The checkpoint is saved after every epoch; the same command resumes from it.
"""

import math
import time
import zlib
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import click
import numpy as np
from rich.console import Console
from rich.progress import track
from studies.markdown import print_header, print_row

from agents.vision.checkpoints import resume_training, save_training
from agents.vision.network import COMPACT, REFERENCE, Form, Network
from agents.vision.training import Jitter, Trainer, epoch, probabilities
from bioenv.cli import clear_errors
from bioenv.errors import BioenvError
from bioenv.pictures.idx import read_pair
from bioenv.pictures.prepare import Pictures, one_hot
from bioenv.world import Floats, Ints


@dataclass(frozen=True)
class Recipe:
    form: Form
    epochs: int
    learning_rate: float
    jitter: Jitter | None
    batch_size: int = 100
    seed: int = 0


RECIPES = {
    "compact": Recipe(COMPACT, 15, 0.005, Jitter(degrees=12, shift=0.07, zoom=0.12)),
    "reference": Recipe(REFERENCE, 10, 0.001, jitter=None),
}


def read_part(folder: Path, part: str) -> tuple[Pictures, Ints]:
    """The "train" or "t10k" pair, gzipped or not, with `-idx` or `.idx` in its names."""
    files = sorted(path for path in folder.iterdir() if path.is_file())
    paths = []
    for name in (f"{part}-images", f"{part}-labels"):
        matches = [path for path in files if path.name.lower().startswith(name)]
        if not matches:
            raise BioenvError(f"{folder}: has no file whose name starts with {name}")
        paths.append(matches[0])
    return read_pair(*paths)


def train(
    recipe: Recipe, pictures: Pictures, labels: Ints, classes: int, checkpoint: Path
) -> tuple[Network, dict[str, float]]:
    """The trained network, and the seconds spent training it over all resumptions."""
    network = Network(recipe.form, pictures.shape[1:], (classes,), recipe.seed)
    batches = math.ceil(len(pictures) / recipe.batch_size)
    trainer = Trainer(network, recipe.epochs * batches, recipe.learning_rate)
    fingerprint = zlib.crc32(labels.data, zlib.crc32(pictures.data))
    settings = asdict(recipe) | {"training_data": f"{fingerprint:08x}", "classes": classes}
    seconds = {"wall": 0.0, "cpu": 0.0}
    if checkpoint.exists():
        seconds = resume_training(checkpoint, trainer, settings)
        click.echo(f"Resumed {checkpoint} after epoch {trainer.step // batches}", err=True)

    targets = one_hot(labels, classes)
    for number in range(trainer.step // batches + 1, recipe.epochs + 1):
        rng = np.random.default_rng([recipe.seed, number])
        lessons = epoch(pictures, targets, recipe.batch_size, recipe.jitter, rng)
        title = f"Epoch {number}/{recipe.epochs}"
        wall, cpu = time.perf_counter(), time.process_time()
        trainer.learn(track(lessons, title, total=batches, console=Console(stderr=True)))
        seconds["wall"] += time.perf_counter() - wall
        seconds["cpu"] += time.process_time() - cpu
        save_training(checkpoint, trainer, settings, seconds)
    return network, seconds


def top_1(outputs: Floats, labels: Ints) -> float:
    """The share of pictures whose largest output is the right one."""
    return float(np.mean(outputs.argmax(axis=1) == labels))


def per_output(outputs: Floats, labels: Ints) -> float:
    """The share of all outputs that round to their one-hot target."""
    return float(np.mean((outputs > 0.5) == one_hot(labels, outputs.shape[1])))


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--form", type=click.Choice(list(RECIPES)), default="compact", show_default=True)
@click.option("--epochs", type=click.IntRange(1), help="[default: 15 compact, 10 reference]")
@click.option("--seed", type=click.IntRange(0, 2**32), default=0, show_default=True)
@click.option(
    "--validate",
    is_flag=True,
    help="Hold out the last sixth of the training set and score that, not the test set.",
)
@click.option(
    "--checkpoint",
    type=click.Path(dir_okay=False, path_type=Path),
    help="[default: mnist-FORM.safetensors]",
)
@clear_errors()
def main(
    folder: Path, form: str, epochs: int | None, seed: int, validate: bool, checkpoint: Path | None
) -> None:
    recipe = replace(RECIPES[form], epochs=epochs or RECIPES[form].epochs, seed=seed)
    checkpoint = checkpoint or Path(f"mnist-{form}.safetensors")
    pictures, labels = read_part(folder, "train")
    if len(labels) < 6:
        raise BioenvError(f"{folder}: {len(labels)} training pictures are too few; 6 will do")
    if validate:
        cut = math.ceil(len(labels) * 5 / 6)
        parts = {
            "training": (pictures[:cut], labels[:cut]),
            "validation": (pictures[cut:], labels[cut:]),
        }
    else:
        parts = {"training": (pictures, labels), "test": read_part(folder, "t10k")}
    if len({part[0].shape[1:] for part in parts.values()}) > 1:
        raise BioenvError(f"{folder}: the training and test pictures differ in size")
    classes = 1 + max(int(part[1].max()) for part in parts.values())
    network, seconds = train(recipe, *parts["training"], classes, checkpoint)

    weights = sum(parameter.numel() for parameter in network.parameters())
    click.echo(f"{form}: {weights:,} weights, {recipe.epochs} epochs")
    click.echo(f"Training took {seconds['wall']:.0f} s, and {seconds['cpu']:.0f} s of CPU time")
    print_header("Set", "Pictures", "Top-1", "Per output")
    for name, (pictures, labels) in parts.items():
        outputs = probabilities(network, pictures)
        scores = f"{top_1(outputs, labels):.5f}", f"{per_output(outputs, labels):.5f}"
        print_row(name, f"{len(labels):,}", *scores)


if __name__ == "__main__":
    main()
