"""From pictures and class numbers to what a network eats, for cells and IDX files alike."""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bioenv.errors import BioenvError
from bioenv.world import Ints

# (count, height, width, channels), each value from 0 to 255.
Pictures = NDArray[np.uint8]


def as_pictures(pictures: ArrayLike, shape: tuple[int, int, int]) -> Pictures:
    """`pictures` as an (n, *shape) array. A single picture counts as one row."""
    expected = f"pictures must be uint8 arrays of shape {shape}"
    try:
        array = np.asarray(pictures)
    except ValueError as error:
        raise BioenvError(f"{expected}, and these differ in shape") from error
    if array.dtype != np.uint8 or array.shape[-3:] != shape or array.ndim > 4:
        raise BioenvError(
            f"{expected}, not {array.dtype} of shape {array.shape}. Set `size` to match."
        )
    return array.reshape(-1, *shape)


def scale(pictures: Pictures) -> NDArray[np.float32]:
    """0..255 as float32 0..1."""
    if pictures.dtype != np.uint8:
        raise BioenvError(f"pictures must be uint8, from 0 to 255, not {pictures.dtype}")
    return np.divide(pictures, 255, dtype=np.float32)


def flatten(pictures: NDArray) -> NDArray:
    """One row per picture, for a dense network."""
    return pictures.reshape(len(pictures), math.prod(pictures.shape[1:]))


def one_hot(labels: ArrayLike, classes: int) -> NDArray[np.float32]:
    """One row per label, with a 1 in its class's column."""
    return np.eye(classes, dtype=np.float32)[_checked(labels, classes)]


def class_counts(labels: ArrayLike, classes: int) -> Ints:
    """How many labels each class has. Given pictures and 256, it is a histogram of their values."""
    flat = np.ravel(labels)
    # In pieces, because bincount widens every byte to eight.
    pieces = np.array_split(flat, 1 + len(flat) // 2**18)
    return np.sum([np.bincount(_checked(part, classes), minlength=classes) for part in pieces], 0)


def _checked(labels: ArrayLike, classes: int) -> Ints:
    array = np.asarray(labels)
    if array.size and (array.dtype.kind not in "iu" or array.min() < 0 or array.max() >= classes):
        raise BioenvError(f"labels must be whole numbers from 0 to {classes - 1}")
    return array.astype(np.intp)
