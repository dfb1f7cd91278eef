"""What to do about the errors that an old script meets in today's Python and libraries."""

import re
import sys
from pathlib import Path

# By a pattern in the error's last line. The first that matches counts.
ADVICE = {
    "TypeError: .*(0-dimensional|integer scalar arrays|not numpy.ndarray)": (
        "NumPy no longer takes an array of one number as that number. Put .item() after the array."
    ),
    "float.* be interpreted as an int|only integers, |slice indices|a single integer, got": (
        "A size or an index must be a whole number now. Put int(...) around it."
    ),
    "not supported between instances of .*NoneType": (
        "None can no longer be compared with a number. In place of None, use float('-inf')."
    ),
    "inhomogeneous shape": "The rows differ in length. If they should, add dtype=object.",
    "bytes-like object is required|concat str to bytes|must be str, not bytes|must be encoded": (
        "Text and bytes no longer mix. Open a text file without 'b', and write bytes as b'...'."
    ),
    "unbuffered text": "Delete the line that replaces sys.stdout.",
    "generator raised StopIteration": "End the generator with return.",
    "Non-UTF-8 code": "Name the file's encoding in its first line, as in: # coding: latin-1",
    "'(DataFrame|Series)' object has no attribute 'ix'": "Use .loc for names, or .iloc for places.",
    r"cannot import name .* from '(numpy|scipy|sklearn|matplotlib|pandas)": (
        "The library has dropped or moved that name. Its release notes say what replaces it."
    ),
}
REPLACED_BY = {"md5": "hashlib", "sha": "hashlib", "imp": "importlib", "exceptions": "builtins"}
INSTALLED_AS = {"cv2": "opencv-python", "skimage": "scikit-image", "yaml": "PyYAML"}


def advice_for(error: BaseException, script: Path) -> str | None:
    match error:
        case ModuleNotFoundError(name=str(name)):
            return _for_module(name, script)
        case FileNotFoundError(filename=str(name)):
            return _for_file(name, script)
    last_line = f"{type(error).__name__}: {error}"
    return next((text for sign, text in ADVICE.items() if re.search(sign, last_line)), None)


def _for_module(name: str, script: Path) -> str:
    package, _, part = name.rpartition(".")
    if package:
        return f"The installed {package} has no part {part}. It may have been renamed or dropped."
    if name in REPLACED_BY:
        return f"Python no longer has {name}. Use {REPLACED_BY[name]} in its place."
    install = f'"{sys.executable}" -m pip install'
    if name in INSTALLED_AS:
        return f"Install it with: {install} {INSTALLED_AS[name]}"
    return (
        f"If {name} is your own module, put it into {script.parent}. If it is a library, look up "
        f"the name of its package for Python 3, and run: {install} PACKAGE"
    )


def _for_file(name: str, script: Path) -> str:
    if (script.parent / name).exists():
        return f"The file lies beside the script, so run the command in {script.parent}."
    if "\\" in name and sys.platform != "win32":
        return "That is a Windows path. In the script, write the file's path here, with / for \\."
    if Path(name).is_absolute():
        return "The script names a full path. Change it to where the file is on this computer."
    return f"The script looked for it in {Path.cwd()}."
