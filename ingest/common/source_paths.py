"""How a source file is named, whichever form of debug information tells of it."""

import re
from typing import Final

_ABSOLUTE: Final = re.compile(r"[/\\]|[A-Za-z]:[/\\]")  # /usr/include, C:\src


def is_absolute(path: str) -> bool:
    return _ABSOLUTE.match(path) is not None


def source_path(name: str, folder: str | None, build_folder: str | None) -> str:
    """The file `name` in `folder`: relative to the folder that the compiler ran in, if it lies within that."""
    if folder and folder != build_folder and not is_absolute(name):
        name = f"{folder.removesuffix('/')}/{name}"
    root = (build_folder or "").rstrip("/\\")
    return name[len(root) :].lstrip("/\\") if root and name.startswith((f"{root}/", f"{root}\\")) else name
