"""What `bioenv inspect` shows of a data set."""

from dataclasses import dataclass

import numpy as np

from bioenv.cells import KINDS
from bioenv.labels import Labels
from bioenv.pictures.prepare import Pictures, class_counts
from bioenv.world import Ints
lazy from bioenv.pictures.camera import Camera

SAMPLES_PER_CLASS = 8
SAMPLED_CLASSES = 12


@dataclass(frozen=True)
class Survey:
    headline: str
    counts: dict[str, int]  # by class
    samples: dict[str, Pictures]  # the first few of each of the first classes, as RGB
    histogram: Ints  # how often each pixel value from 0 to 255 occurs
    # For labels: by attribute, the values that no labelled cell has.
    uncovered: dict[str, list[str]] | None = None


def survey_pictures(pictures: Pictures, labels: Ints) -> Survey:
    count, height, width, channels = pictures.shape
    colours = "1 channel" if channels == 1 else f"{channels} channels"
    headline = f"{count:,} pictures of {height} x {width} pixels, {colours}"
    names = tuple(str(label) for label in range(int(labels.max()) + 1))
    return Survey(headline, *_summarise(pictures, labels, names))


def survey_labels(labels: Labels, rng: np.random.Generator) -> Survey:
    """The labelled cells, photographed as BodyPixels-v0 shows them."""
    pictures = Camera().photograph(labels.cells, rng)
    return Survey(
        f"{len(labels):,} labelled {'cell' if len(labels) == 1 else 'cells'}",
        *_summarise(pictures, labels.y, KINDS),
        uncovered=labels.uncovered(),
    )


def _summarise(
    pictures: Pictures, labels: Ints, names: tuple[str, ...]
) -> tuple[dict[str, int], dict[str, Pictures], Ints]:
    counts = class_counts(labels, len(names))
    rgb = [0, 1, 2] if pictures.shape[3] >= 3 else [0, 0, 0]
    samples = {
        names[label]: pictures[np.flatnonzero(labels == label)[:SAMPLES_PER_CLASS]][..., rgb]
        for label in np.flatnonzero(counts)[:SAMPLED_CLASSES]
    }
    return dict(zip(names, counts.tolist(), strict=True)), samples, class_counts(pictures, 256)
