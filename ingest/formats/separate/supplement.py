"""The link to the file in which dwz puts the DWARF that several programs share."""

import os
from typing import NamedTuple

from codegendb.ingest.formats.cursor import Cursor
from codegendb.model.referents import ByteOrder


class SupplementLink(NamedTuple):
    path: str
    identifier: str


def gnu_link(section: bytes) -> SupplementLink:
    """`.gnu_debugaltlink` has a path and then the build id."""
    path, _, build_id = section.partition(b"\0")
    return SupplementLink(os.fsdecode(path), build_id.hex())


def standard_link(section: bytes, byte_order: ByteOrder) -> SupplementLink:
    """`.debug_sup` has a version, a flag, a path and a checksum. The shared file has one too, with no path."""
    cursor = Cursor(section, byte_order, 3)
    cursor.skip_text()
    path, length = section[3 : cursor.at - 1], cursor.unsigned()
    return SupplementLink(os.fsdecode(path), section[cursor.at : cursor.at + length].hex())
