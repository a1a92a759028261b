"""Reads the map that GNU ld, gold, lld or mold writes, a line at a time.

GNU ld translates the headings and phrases of its map, so only the shapes of lines and its untranslated words count.
"""

import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Final, NamedTuple

from codegendb.ingest.common.encodings import encoding_of
from codegendb.ingest.common.errors import ReadError
from codegendb.model.memory.regions import Region

_LONGEST_LINE: Final = 1 << 16  # characters; the rest of a longer one, which only a symbol's name makes, is passed over
_HEAD_BYTES: Final = 1 << 16
# `    VMA    LMA   Size Align Out   In   Symbol`. mold has no LMA.
_COLUMNS: Final = re.compile(r" +VMA +(LMA +)?Size +Align Out +In +Symbol")
# `    5c0    5c0    12c    32         libf.a(f.o):(.rodata)`
_LLD_ROW: Final = re.compile(r" *([0-9a-f]+) +([0-9a-f]+) +([0-9a-f]+) +\d+ ( *)(.*)")
# `  0x5c0    300    32         libf.a(f.o):(.rodata)`
_MOLD_ROW: Final = re.compile(r" *(0x[0-9a-f]+|0)() +(\d{1,20}) +\d+ ( *)(.*)")
_INPUT_INDENT: Final = 8
# `.data    0x20000000    0x4 load address 0x08000100`, or ` .text    0x08000000    0x22 main.o`. A long name is on
# the line before. A region has the same shape: `FLASH    0x08000000    0x00040000    xr`.
_GNU_ROW: Final = re.compile(r"( ?)(\S*) +0x([0-9a-f]+) +0x([0-9a-f]+) *(.*)")
# `        0x08000000        main`, or `        0x17 (size before relaxing)`
_GNU_DETAIL: Final = re.compile(r" {16,}0x([0-9a-f]+) ( *)(.*)")
_LOAD_ADDRESS: Final = re.compile(r"0x([0-9a-f]+)")
_GNU_BODY: Final = ("*default* ", "Memory map")  # what comes last before the sections in ld's map, and in gold's
_VERSION_SCRIPT: Final = re.compile(r"\{[^}]*\b(?:global|local)\s*:|\{[^}]*;\s*\}[^;{}]*;")
_MADE_BY_LINKER: Final = (".dynbss", ".eh_frame_hdr", ".got", ".igot", ".plt", ".iplt", ".rel.", ".rela.")
_MERGED: Final = re.compile(r"\.(?:str\d+\.\d+|cst\d+)(?:\.|$)")  # .rodata.str1.1, .srodata.cst8


class OutputSection(NamedTuple):
    name: str
    address: int
    size: int
    load_address: int | None  # None where the map has no such column


class InputSection(NamedTuple):
    """A part of the output section before it."""

    address: int
    size: int
    file: str | None  # as `libc.a(puts.o)`; None for what the linker made


class MapSymbol(NamedTuple):
    address: int
    name: str


Entry = Region | OutputSection | InputSection | MapSymbol


class NotAMap(Exception):
    """A version script, which projects often name as a map would be."""


def entries_of(file: Path) -> Iterator[Entry]:
    """Raises ReadError if it is of no known linker, or is cut short."""
    with file.open("rb") as stream:
        head = stream.read(_HEAD_BYTES)
    with file.open(encoding=encoding_of(head), errors="backslashreplace") as text:
        lines = _whole_lines(iter(lambda: text.readline(_LONGEST_LINE), ""))
        first = next((each for each in lines if each), "")
        if columns := _COLUMNS.match(first):
            yield from _of_columns(lines, has_load_addresses=bool(columns[1]))
            return
        lines = chain([first], lines)
        regions, is_gold = _gnu_regions(lines)
        if regions is None and _VERSION_SCRIPT.search(head.decode(encoding_of(head), "replace")[:4096]):
            raise NotAMap
        if regions is None:
            raise ReadError("it is not a whole map of GNU ld, gold, lld or mold")
        yield from regions
        yield from _of_gnu(lines, is_gold)


def _whole_lines(pieces: Iterator[str]) -> Iterator[str]:
    is_start = True
    for piece in pieces:
        if is_start:
            yield piece.rstrip()
        is_start = piece.endswith("\n")


def _of_columns(lines: Iterator[str], has_load_addresses: bool) -> Iterator[Entry]:
    pattern, size_radix = (_LLD_ROW, 16) if has_load_addresses else (_MOLD_ROW, 10)
    has_ended = is_in_input = False
    for line in lines:
        if (row := pattern.match(line)) is None:
            continue
        address, load_address, size, indent, text = row.groups()
        if len(indent) > _INPUT_INDENT:
            if is_in_input:
                yield MapSymbol(int(address, 16), text)
        elif indent:
            file, colon, _ = text.rpartition(":(")
            is_in_input = bool(colon)  # otherwise it is a command of the script
            if is_in_input:
                yield InputSection(int(address, 16), int(size, size_radix), None if file == "<internal>" else file)
        elif " " not in text:
            has_ended, is_in_input = has_ended or text == ".shstrtab", False
            stored_at = int(load_address, 16) if load_address else None
            yield OutputSection(text, int(address, 16), int(size, size_radix), stored_at)
    if not has_ended:
        raise ReadError("it is cut short")


def _gnu_regions(lines: Iterator[str]) -> tuple[list[Region] | None, bool]:
    """Reads up to the sections, and also says whether the map is gold's. With no sections there are no regions."""
    regions: list[Region] = []
    for line in lines:
        if line.startswith(_GNU_BODY):
            return regions, not line.startswith("*")
        if line[:1] != " " and (row := _GNU_ROW.match(line)):
            regions.append(Region(row[2], int(row[3], 16), int(row[4], 16), row[5]))
    return None, False


def _of_gnu(lines: Iterator[str], is_gold: bool) -> Iterator[Entry]:
    above = ""  # the line before, which may hold a long name
    held: InputSection | None = None  # a section of merged constants, until the next line has told more of it
    has_ended = is_gold
    for line in lines:
        row = _GNU_ROW.match(line)
        detail = _GNU_DETAIL.match(line) if row is None else None
        if held is not None:
            # From binutils 2.41 on, the first such section is shown with the constants of all the others.
            has_grown = detail is not None and detail[3].startswith("(") and int(detail[1], 16) < held.size
            yield held._replace(file=None) if has_grown else held
            held = None
        if detail is not None and detail[2] and "=" not in detail[3] and not detail[3].startswith("ASSERT"):
            yield MapSymbol(int(detail[1], 16), detail[3])
        elif row is not None:
            name, address, size = row[2] or above.strip(), int(row[3], 16), int(row[4], 16)
            if (line if row[2] else above)[:1] != " ":
                stored_at = _LOAD_ADDRESS.search(row[5])
                yield OutputSection(name, address, size, int(stored_at[1], 16) if stored_at else address)
            elif _MERGED.search(name):
                held = InputSection(address, size, row[5] or None)
            else:
                yield InputSection(address, size, row[5] if _is_from_file(name, row[5]) else None)
        has_ended = has_ended or line.startswith("OUTPUT(")
        above = line
    if not has_ended:
        raise ReadError("it is cut short")


def _is_from_file(section: str, text: str) -> bool:
    """GNU ld shows the sections that it makes as part of its first input, and `LONG 0x0` in the place of a file."""
    is_data = text.startswith(("BYTE 0x", "SHORT 0x", "LONG 0x", "QUAD 0x", "SQUAD 0x"))
    is_made = section.startswith(("*", *_MADE_BY_LINKER)) or text == "linker stubs"
    return bool(text) and " " not in section and not (is_data or is_made)
