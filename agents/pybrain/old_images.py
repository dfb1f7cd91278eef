"""The functions for images that `scipy.misc` had. They were thin wrappers of Pillow."""

from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image


def imread(name: Any, flatten: bool = False, mode: str | None = None) -> NDArray[Any]:
    with Image.open(name) as file:
        palette = "RGBA" if "transparency" in file.info else "RGB"
        image = file.convert(mode or {"P": palette, "1": "L"}.get(file.mode, file.mode))
    return np.array(image.convert("F") if flatten else image)


def toimage(arr: ArrayLike) -> Image.Image:
    """Unless they are bytes already, the values are stretched to run from 0 to 255."""
    array = np.asarray(arr)
    if array.dtype != np.uint8:
        above = array.astype(float) - array.min()
        array = (above * 255 / (above.max() or 1) + 0.4999).astype(np.uint8)
    return Image.fromarray(array)


def imsave(name: Any, arr: ArrayLike, format: str | None = None) -> None:
    toimage(arr).save(name, format)


def imresize(arr: ArrayLike, size: Any, interp: str = "bilinear") -> NDArray[Any]:
    """`size` is rows and columns, a fraction, or a whole percentage."""
    image = toimage(arr)
    if isinstance(size, Real):
        scale = float(size) / (100 if isinstance(size, Integral) else 1)
        size = int(image.height * scale), int(image.width * scale)
    method = Image.Resampling["BICUBIC" if interp == "cubic" else interp.upper()]
    return np.array(image.resize((size[1], size[0]), method))
