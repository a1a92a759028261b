"""Writes some of a binary's code as a small ELF file for the disassembler.

The disassembler then needs to understand only one format, starts afresh at each function even in a stripped file,
knows which code is Thumb, prints no long names, and never sees a damaged table.
"""

import struct
from pathlib import Path
from typing import Final

from codegendb.ingest.readers.binary.code_map import CodeMap, Extent
from codegendb.ingest.readers.binary.image import Image

# Extents further apart go in separate sections.
WIDEST_GAP: Final = 256

_MACHINES: Final = {"aarch64": 183, "arm": 40, "riscv": 243}
_PROGBITS, _SYMTAB, _STRTAB, _ATTRIBUTES = 1, 2, 3, 0x70000003


class _Strings:
    def __init__(self) -> None:
        self.data = bytearray(1)
        self._offsets: dict[str, int] = {}

    def offset(self, text: str) -> int:
        if text not in self._offsets:
            self._offsets[text] = len(self.data)
            self.data += text.encode() + b"\0"
        return self._offsets[text]


def write(file: Path, image: Image, code_map: CodeMap, extents: list[Extent]) -> None:
    is_64, strings = image.bits == 64, _Strings()
    symbol = struct.Struct("<IxxHQ8x" if is_64 else "<II6xH")
    symbols = bytearray(symbol.size)
    # The name, type, flags, address, contents, link, info and entry size of each.
    sections: list[tuple[str, int, int, int, bytearray | bytes, int, int, int]] = []
    for run in _runs(extents):
        sections.append((".text", _PROGBITS, 6, run[0].start, _code(image, code_map, run), 0, 0, 0))
        for address, name in _marks(image, code_map, run):
            place = (len(sections), address) if is_64 else (address, len(sections))
            symbols += symbol.pack(strings.offset(name), *place)
    if image.attributes:
        name = image.isa.binary.attributes_section or ""
        sections.append((name, _ATTRIBUTES, 0, 0, image.attributes, 0, 0, 0))
    count = len(sections) + 3
    sections.append((".symtab", _SYMTAB, 0, 0, symbols, count - 1, len(symbols) // symbol.size, symbol.size))
    sections.append((".strtab", _STRTAB, 0, 0, strings.data, 0, 0, 0))
    names = [strings.offset(section[0]) for section in sections]

    header = struct.Struct("<16sHHI16xQIH4xHHH" if is_64 else "<16sHHI8xIIH4xHHH")
    row = struct.Struct("<IIQQQQIIQQ" if is_64 else "<10I")
    with file.open("wb") as stream:
        stream.write(bytes(header.size))
        rows = bytes(row.size)
        for name_at, (_, kind, flags, address, contents, link, info, entry) in zip(names, sections, strict=True):
            rows += row.pack(name_at, kind, flags, address, stream.tell(), len(contents), link, info, 1, entry)
            stream.write(contents)
            stream.write(bytes(-stream.tell() % 8))
        rows_at = stream.tell()
        stream.write(rows)
        identity = b"\x7fELF" + bytes([2 if is_64 else 1, 1, 1])
        machine = _MACHINES.get(image.isa.name, 62 if is_64 else 3)
        flags = image.isa.binary.elf_flags(image)
        stream.seek(0)
        stream.write(header.pack(identity, 2, machine, 1, rows_at, flags, header.size, row.size, count, count - 1))


def _runs(extents: list[Extent]) -> list[list[Extent]]:
    runs: list[list[Extent]] = []
    for extent in extents:
        if not runs or extent.start - runs[-1][-1].end > WIDEST_GAP:
            runs.append([])
        runs[-1].append(extent)
    return runs


def _code(image: Image, code_map: CodeMap, run: list[Extent]) -> bytearray:
    """Data becomes zeros, which cannot upset what follows as a stray `it` would."""
    start = run[0].start
    code = bytearray(run[-1].end - start)
    for extent in run:
        code[extent.start - start : extent.end - start] = image.stored(extent.start, extent.end - extent.start)
        for low, high in code_map.holes(extent.start, extent.end):
            code[low - start : high - start] = bytes(high - low)
    return code


def _marks(image: Image, code_map: CodeMap, run: list[Extent]) -> list[tuple[int, str]]:
    addresses: set[int] = set()
    for extent in run:
        addresses.update((extent.start, extent.end), *code_map.holes(extent.start, extent.end))
        addresses.update(code_map.mode_changes(extent.start, extent.end) if image.isa.binary.default_mode else [])
    addresses.discard(run[-1].end)
    marks = [(address, "s") for address in sorted(addresses)]
    if image.isa.binary.default_mode:
        marks += [(address, code_map.mode_at(address) or "") for address in sorted(addresses)]
    return marks
