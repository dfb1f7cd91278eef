"""Data sets on disk, as NumPy archives. PyBrain used pickles, which run code when opened."""

import io
import json
import zipfile
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bioenv.errors import BioenvError, check_number
from bioenv.files import PathLike, atomic_write

from . import old_pickle
from .checks import read_file

VERSION = 1
MAX_BYTES = 2**31
SETTINGS = ("link", "dim", "nClasses", "class_labels")


def save(path: PathLike, kind: str, fields: dict[str, NDArray[Any]], state: dict[str, Any]) -> None:
    """Write a data set's fields, and those of its attributes that are `SETTINGS`."""
    settings = {name: state[name] for name in SETTINGS if name in state}
    header = {"version": VERSION, "kind": kind, "fields": list(fields), "settings": settings}
    text = json.dumps(header, default=lambda x: x.tolist() if hasattr(x, "tolist") else list(x))
    if any(field.dtype.kind not in "biuf" for field in fields.values()):
        raise BioenvError(f"{path}: only fields of numbers can be saved")
    if sum(field.nbytes for field in fields.values()) > MAX_BYTES - 2**20:
        raise BioenvError(f"{path}: the data set is larger than the limit of {MAX_BYTES >> 30} GB")
    with atomic_write(path) as file:
        np.savez(file, *fields.values(), header=np.frombuffer(text.encode(), np.uint8))


def load(path: PathLike) -> tuple[str, dict[str, NDArray[Any]], dict[str, Any]]:
    """The kind, fields and settings that `save` wrote, or PyBrain."""
    contents = read_file(path, MAX_BYTES)
    is_ours = contents.startswith(b"PK")
    if not (is_ours or old_pickle.is_old_pickle(contents)):
        raise BioenvError(
            f"{path}: not a data set that saveToFile wrote. It may be one of the pickles, which can"
            " run code: if you trust the file, open it with pickle.load(file, encoding='latin1')."
        )
    try:
        kind, fields, settings = (_read_archive if is_ours else old_pickle.read)(contents)
        if not fields.keys() >= set(settings["link"]):
            raise ValueError("a linked field is missing")
        check_number("its number of classes", settings.get("nClasses", 0), 0, whole=True)
        return kind, fields, settings
    except Exception as error:  # zipfile, NumPy and json have no one type for a damaged file
        raise BioenvError(f"{path}: a damaged data set: {error}") from error


def _read_archive(contents: bytes) -> tuple[str, dict[str, NDArray[Any]], dict[str, Any]]:
    members = zipfile.ZipFile(io.BytesIO(contents)).infolist()
    if sum(member.file_size for member in members) > len(contents):
        raise ValueError("it is compressed")
    archive = np.load(io.BytesIO(contents), allow_pickle=False)
    header = json.loads(archive["header"].tobytes())
    if header["version"] != VERSION:
        raise ValueError(f"its version is not {VERSION}")
    fields = {str(label): archive[f"arr_{n}"] for n, label in enumerate(header["fields"])}
    settings = {name: value for name, value in header["settings"].items() if name in SETTINGS}
    return str(header["kind"]), fields, settings
