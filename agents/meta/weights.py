"""The file of `meta`'s weights. A user may replace it with one from scripts/train_meta.py."""

import io
import zipfile
from pathlib import Path

import numpy as np

from bioenv.errors import BioenvError
from bioenv.world import Floats

from .network import shapes

MAX_BYTES = 2**20  # of one matrix, unzipped


def read_weights(path: Path) -> dict[str, Floats]:
    try:
        with zipfile.ZipFile(path) as archive:
            files = {name: archive.open(f"{name}.npy").read(MAX_BYTES) for name in shapes()}
        weights = {name: np.load(io.BytesIO(data)).astype(float) for name, data in files.items()}
    except Exception as error:  # zipfile, zlib and NumPy each raise several types
        raise BioenvError(f"{path}: cannot be read as meta's weights: {error}") from error
    for name, shape in shapes().items():
        if weights[name].shape != shape or not np.isfinite(weights[name]).all():
            raise BioenvError(f"{path}: {name} must be {shape[0]} x {shape[1]} finite numbers")
    return weights
