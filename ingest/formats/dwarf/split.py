"""Finds the rest of a skeleton unit, in a `.dwo` file or in a `.dwp` package of them."""

import mmap
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Final, NamedTuple

from codegendb.ingest.common.errors import ReadError
from codegendb.ingest.common.other_files import DEBUG_FOLDER, OWN_NAME, OtherFiles
from codegendb.ingest.common.source_paths import joined
from codegendb.ingest.formats.cursor import Cursor
from codegendb.ingest.formats.dwarf.entries import Unit, units_in
from codegendb.ingest.formats.dwarf.units import CompilationUnit, dwo_id
from codegendb.ingest.formats.elf import loader as elf
from codegendb.ingest.formats.image import DAMAGE, Image
from codegendb.model.records import ABOUT_DEBUG_FILE

DW_SECT_INFO, DW_SECT_ABBREV = 1, 3
PACKAGES: Final = (f"{OWN_NAME}.dwp", f"{DEBUG_FOLDER}{OWN_NAME}.dwp")


class SplitPart(NamedTuple):
    entries: Unit
    file: Path


class SplitUnits:
    def __init__(self, image: Image, others: OtherFiles) -> None:
        self._image = image
        self._others = others
        self._read: dict[Path, dict[int | None, Unit]] = {}  # packages, and the last other file
        self._faults: dict[str, list[str]] = {}

    def rest_of(self, skeleton: CompilationUnit) -> SplitPart | None:
        name, wanted = skeleton.dwo_name or "", dwo_id(skeleton.entries)
        own_name = os.path.basename(name)
        fault, shown = "was not found", own_name
        for place in (*PACKAGES, joined(skeleton.comp_dir, name), name, own_name, DEBUG_FOLDER + own_name):
            for file in self._others.find_all(place):
                try:
                    if (unit := self._units_of(file).get(wanted)) is not None:
                        return SplitPart(unit, file)
                    fault, shown = "is of another build, and was not used", file.name
                except (ReadError, *DAMAGE) as error:
                    fault, shown = f"could not be read: {error}", file.name
        self._faults.setdefault(fault, []).append(shown)
        return None

    def report(self) -> None:
        for fault, names in self._faults.items():
            more = f" (and {len(set(names)) - 1:,} more)" if len(set(names)) > 1 else ""
            self._image.warnings.append(f"{ABOUT_DEBUG_FILE}{names[0]}{more} {fault}")

    def _units_of(self, file: Path) -> dict[int | None, Unit]:
        if file not in self._read:
            self._read = {each: units for each, units in self._read.items() if each.suffix == ".dwp"}
            with file.open("rb") as stream, mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ) as data:
                self._read[file] = dict(_units(elf.load(data, self._image.load_isa)))
        return self._read[file]


def _units(image: Image) -> Iterator[tuple[int | None, Unit]]:
    if "info.dwo" not in image.debug or "abbrev.dwo" not in image.debug:
        raise ReadError("it holds no split DWARF")
    info, abbreviations = image.debug["info.dwo"](), image.debug["abbrev.dwo"]()
    if "cu_index" not in image.debug:
        yield from ((dwo_id(unit), unit) for unit in units_in(info, abbreviations, image.byte_order))
        return
    # A header, a hash table of ids, the row of each, the sections of the columns, and then rows of offsets and sizes.
    index = image.debug["cu_index"]()
    _, columns, count, slots = image.structs.numbers("I", index[:16])
    ids, rows = (
        image.structs.numbers("Q", index[16 : 16 + 8 * slots]),
        image.structs.numbers("I", index[16 + 8 * slots :]),
    )
    sections = rows[slots : slots + columns]
    for identifier, row in zip(ids, rows[:slots], strict=True):
        if row:
            at = slots + row * columns
            start, size = (rows[each + sections.index(DW_SECT_ABBREV)] for each in (at, at + count * columns))
            cursor = Cursor(info, image.byte_order, rows[at + sections.index(DW_SECT_INFO)])
            yield identifier, Unit(cursor, abbreviations[start : start + size], {})
