"""Paths and names as they are stored."""

import os
from typing import Final

OBJECT_SUFFIXES: Final = (".o", ".obj")


def storable(text: str) -> str:
    """Bytes that are not UTF-8 become `\\xNN`."""
    return text if text.isascii() else os.fsencode(text).decode("utf-8", "backslashreplace")


def base_name(file: str | None) -> str:
    """Of a source file, whose folder each tool and each build may spell differently."""
    return (file or "").replace("\\", "/").rpartition("/")[2]
