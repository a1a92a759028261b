"""Loads the sections, symbols and relocations of a COFF object, or of a PE executable or DLL."""

import mmap
import struct
from functools import partial
from typing import Final

from codegendb.ingest import isa as isas
from codegendb.ingest.inputs import magic
from codegendb.ingest.isa.common.binary import Unwound
from codegendb.ingest.machine.addresses import relocations
from codegendb.ingest.machine.addresses.program import Relocation
from codegendb.ingest.machine.addresses.relocations import MARKER, Kind
from codegendb.ingest.readers.binary import unwind
from codegendb.ingest.readers.binary.image import (
    CODE,
    CONSTANTS,
    DATA,
    FIRST_ADDRESS,
    FUNCTION,
    LABEL,
    VARIABLES,
    Image,
    Name,
    Section,
    after,
    text_at,
)
from codegendb.ingest.readers.job import NotOurs, ReadError
from codegendb.model.symbol_names import is_made_up

IMPORT_PREFIX: Final = "__imp_"

# By machine: the ISA, its bits, its name in a file format, and the prefix of its relocations.
_MACHINES: Final = {
    0x014C: ("x86", 32, "i386", "IMAGE_REL_I386_"),
    0x8664: ("x86", 64, "x86-64", "IMAGE_REL_AMD64_"),
    0xAA64: ("aarch64", 64, "arm64", "IMAGE_REL_ARM64_"),
    0xA641: ("aarch64", 64, "arm64ec", "IMAGE_REL_ARM64_"),
    0x01C4: ("arm", 32, "arm", "IMAGE_REL_ARM_"),
}
_ZEROS, _NOT_LOADED, _MANY_RELOCATIONS, _EXECUTABLE, _WRITABLE = 0x80, 0xA00, 1 << 24, 0x20000020, 1 << 31
_EXTERNAL, _STATIC, _LABEL, _WEAK = 2, 3, 6, 105
_EXPORTS, _IMPORTS, _EXCEPTIONS, _BASE_RELOCATIONS, _DELAYED_IMPORTS, _MANAGED = 0, 1, 3, 5, 13, 14
_LONGEST_NAME: Final = 1 << 14
_BASE_64: Final = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"


def load(data: mmap.mmap) -> Image:
    return _Loader(Image(data, "coff")).load()


class _Loader:
    def __init__(self, image: Image) -> None:
        self._image = image
        self._base = 0
        self._kinds: dict[int, Kind] = {}
        self._strings = b""
        self._directories: list[tuple[int, int]] = []
        self._sections: list[Section] = []
        self._symbols: dict[int, tuple[str | None, int | None]] = {}

    def load(self) -> Image:
        image = self._image
        is_big = image.data[:4] == b"\0\0\xff\xff"
        image.is_linked = image.data[:2] == b"MZ"
        if is_big and image.data[12:28] == magic.LTCG_CLASS:
            raise NotOurs("an MSVC object for link-time code generation (/GL), without machine code")
        at = image.fields("<60xI", 0, "the header")[0] + 4 if image.is_linked else 0
        if is_big:
            machine, sections, symbols_at, symbols = image.fields("<6xH36xIII", 0, "the header")
            sections_at = 56
        else:
            machine, sections, symbols_at, symbols, optional = image.fields("<HH4xIIH2x", at, "the header")
            sections_at = at + 20 + optional
        self._identify(machine)
        entry = self._read_optional_header(at + 20) if image.is_linked else 0
        layout = struct.Struct("<8sIiHBB" if is_big else "<8sIHHBB")
        if symbols_at:
            strings_at = symbols_at + symbols * layout.size
            size = image.fields("<I", strings_at, "the symbol table")[0]
            self._strings = image.whole(strings_at, size, "the names of symbols")
        tables = self._read_sections(sections_at, sections)
        self._read_symbols(image.whole(symbols_at, symbols * layout.size if symbols_at else 0, "the symbols"), layout)
        image.names_every_function, image.mixes_stubs = not image.is_linked, image.is_linked
        for section, (offset, count) in zip(self._sections, tables, strict=True):
            section.relocations = self._relocations(section, offset, count)
        if image.is_linked:
            self._read_directories(entry)
        if mode := image.isa.binary.windows_mode():
            image.knows_modes = True
            image.modes = {section.address: mode for section in image.sections if section.holds == CODE}
        image.sort_relocations()
        return image

    def _identify(self, machine: int) -> None:
        image = self._image
        if machine not in _MACHINES:
            name = magic.COFF_MACHINES.get(machine, f"machine {machine:#x}")
            raise NotOurs(f"a PE or COFF file for {name}, which is not read")
        isa, image.bits, spelling, prefix = _MACHINES[machine]
        image.isa = isas.load(isa)
        image.target, image.pointer_bytes = f"coff-{spelling}", image.bits // 8
        self._kinds = relocations.by_number(isa, prefix)

    def _read_optional_header(self, at: int) -> int:
        image = self._image
        is_64 = image.fields("<H", at, "the header")[0] == 0x20B
        layout = "<16xI4xQ76xI" if is_64 else "<16xI8xI60xI"
        entry, self._base, count = image.fields(layout, at, "the header")
        entries = image.whole(at + struct.calcsize(layout), min(count, 16) * 8, "the header").ljust(128, b"\0")
        self._directories = list(struct.iter_unpack("<II", entries))
        if self._directories[_MANAGED][1]:
            raise NotOurs("a .NET assembly, whose code is not machine code")
        if image.isa.binary.windows_counts_from_base(image.bits):
            image.anchor, image.anchor_name = self._base, "__ImageBase"
        image.is_fixed = image.isa.binary.windows_is_fixed(image.bits, self._directories[_BASE_RELOCATIONS][1] > 0)
        return int(entry)

    def _read_sections(self, at: int, count: int) -> list[tuple[int, int]]:
        """Returns where each one's relocations are, and how many."""
        image, free = self._image, FIRST_ADDRESS
        rows = list(struct.iter_unpack("<8s5I4xH2xI", image.whole(at, count * 40, "the table of sections")))
        tables, loaded = [], []
        for number, (field, whole_size, start, size, offset, relocations_at, many, flags) in enumerate(rows):
            name = self._section_name(text_at(field, 0))
            holds = CODE if flags & _EXECUTABLE else VARIABLES if flags & _WRITABLE else CONSTANTS
            is_loaded = not flags & _NOT_LOADED and not name.startswith(".debug")
            is_stored = not flags & _ZEROS and offset > 0
            address = 0
            if image.is_linked:
                address = self._base + start
                if is_stored and whole_size > size:
                    loaded.append(Section(name, VARIABLES, address + size, whole_size - size, None))
                size = min(size, whole_size or size) if is_stored else whole_size
            elif is_loaded:
                address = after(free, 64)
                free = address + size
                image.patches.append((at + number * 40 + 12, (address % (1 << 32)).to_bytes(4, "little")))
            section = Section(name, holds if is_stored else VARIABLES, address, size, offset if is_stored else None)
            section.shown_address = address if image.is_linked else 0
            self._sections.append(section)
            if flags & _MANY_RELOCATIONS and many == 0xFFFF:
                many = max(image.fields("<I", relocations_at, "a table of relocations")[0] - 1, 0)
                relocations_at += 10
            tables.append((relocations_at, many if is_loaded or name == ".debug_line" else 0))
            if is_loaded:
                loaded.append(section)
            elif name.startswith(".debug_"):
                image.debug.setdefault(name.removeprefix(".debug_"), partial(self._debug_section, section))
        image.add_sections(loaded)
        return tables

    def _section_name(self, field: str) -> str:
        """A long name is `/` and its position among the strings, in decimal, or `//` and that in base 64."""
        if field.startswith("//"):
            digits = [_BASE_64.find(digit) for digit in reversed(field[2:])]
            return text_at(self._strings, sum(digit << 6 * place for place, digit in enumerate(digits)))
        return text_at(self._strings, int(field[1:])) if field[:1] == "/" and field[1:].isdecimal() else field

    def _debug_section(self, section: Section) -> bytes:
        data = self._image.whole(section.offset or 0, section.end - section.address, f"section {section.name}")
        return self._image.relocated(data, section.address, section.relocations)

    def _read_symbols(self, entries: bytes, layout: struct.Struct) -> None:
        image = self._image
        weak: list[tuple[int, str, int]] = []
        defined: dict[int, Name] = {}
        number = 0
        while number * layout.size < len(entries):
            field, value, where, kind, storage, extra = layout.unpack_from(entries, number * layout.size)
            name = text_at(field, 0) if any(field[:4]) else text_at(self._strings, int.from_bytes(field[4:], "little"))
            linkage = "global" if storage == _EXTERNAL else "local"
            if storage == _WEAK and extra:
                at = (number + 1) * layout.size
                weak.append((number, name, int.from_bytes(entries[at : at + 4], "little")))
            elif 0 < where <= len(self._sections):
                section = self._sections[where - 1]
                is_section = name.startswith(".") and not name.startswith((".L", ".refptr", ".weak"))
                is_code = kind & 0x20 or storage == _EXTERNAL
                kind = DATA if section.holds != CODE else FUNCTION if is_code else LABEL
                address = section.address + value
                self._symbols[number] = None if is_section or is_made_up(name) else name, address
                defined[number] = Name(name, kind, linkage, section, address)
                if storage in (_EXTERNAL, _STATIC, _LABEL) and not is_section and not name.startswith(".weak."):
                    image.names.append(defined[number])
            else:
                self._symbols[number] = name, None
                if where == 0 and storage == _EXTERNAL:
                    kind = DATA if value else FUNCTION if kind & 0x20 else LABEL
                    image.names.append(Name(name, kind, linkage, None, 0, value or None, value > 0))
            number += 1 + extra
        for number, name, default in weak:
            found = defined.get(default)
            self._symbols[number] = name, None if found is None else found.address
            undefined = Name(name, LABEL, "weak", None, is_defined=False)
            image.names.append(undefined if found is None else found._replace(name=name, linkage="weak"))

    def _relocations(self, section: Section, offset: int, count: int) -> list[Relocation]:
        found = []
        entries = self._image.whole(offset, count * 10, "a table of relocations") if count else b""
        for place, number, code in struct.iter_unpack("<IIH", entries):
            kind = self._kinds.get(code, relocations.UNKNOWN)
            if number not in self._symbols:
                raise ReadError(f"the file is damaged: section {section.name} names a symbol that is not there")
            name, base = self._symbols[number]
            if kind.mode != MARKER:
                found.append(Relocation(section.address + place, kind, name, kind.bias, base))
            if kind.specifier == ":lower16:":  # one relocation for both halves
                found.append(Relocation(section.address + place + 4, kind, name, 0, base))
        return found

    def _read_directories(self, entry: int) -> None:
        image, base = self._image, self._base
        address, size = self._directories[_EXCEPTIONS]
        image.unwound += unwind.windows_table(image, base + address, size, base)
        if entry:
            image.unwound.append(Unwound(base + image.code_address(entry), None))
        known = {name.name for name in image.names}
        image.names += [name for name in self._exports() + self._imports() if name.name not in known]
        address, size = self._directories[_BASE_RELOCATIONS]
        blocks = image.stored(base + address, size)
        at = 0
        while at + 8 <= len(blocks):
            page, length = struct.unpack_from("<II", blocks, at)
            for (field,) in struct.iter_unpack("<H", blocks[at + 8 : at + max(length, 8) & ~1]):
                if field >> 12 in (3, 10):
                    kind = Kind(width=4 if field >> 12 == 3 else 8)
                    image.add_relocation(Relocation(base + page + (field & 0xFFF), kind, None, 0, 0))
            at += max(length, 8) & ~1

    def _text(self, offset: int) -> str:
        return text_at(self._image.stored(self._base + offset, _LONGEST_NAME), 0)

    def _exports(self) -> list[Name]:
        image, base = self._image, self._base
        start, size = self._directories[_EXPORTS]
        header = image.stored(base + start, 40) if size else b""
        if len(header) < 40:
            return []
        count, addresses, names, numbers = struct.unpack("<24x4I", header)
        found = []
        for position in range(min(count, 1 << 16)):
            offset = image.word(base + addresses + 4 * image.word(base + numbers + 2 * position, 2), 4)
            section = image.section_at(base + offset)
            if section is not None and not start <= offset < start + size:  # else it is forwarded to another DLL
                kind = FUNCTION if section.holds == CODE else DATA
                offset = image.code_address(offset) if kind == FUNCTION else offset
                name = self._text(image.word(base + names + 4 * position, 4))
                found.append(Name(name, kind, "global", section, base + offset))
        return found

    def _imports(self) -> list[Name]:
        found: list[Name] = []
        for directory, layout in ((_IMPORTS, "<I8xII"), (_DELAYED_IMPORTS, "<4xI4xII12x")):
            start, size = self._directories[directory]
            step = struct.calcsize(layout)
            entries = self._image.stored(self._base + start, size + step) if size else b""
            for row in struct.iter_unpack(layout, entries[: len(entries) - len(entries) % step]):
                names, library, slots = row if directory == _IMPORTS else (row[2], row[0], row[1])
                if not slots or len(found) > len(self._image.data) // 4:
                    break
                found += self._imports_from(self._text(library), names or slots, slots)
        return found

    def _imports_from(self, library: str, names: int, slots: int) -> list[Name]:
        image, width = self._image, self._image.pointer_bytes
        found: list[Name] = []
        at = 0
        while entry := image.word(self._base + names + at, width):
            name = f"{library.partition('.')[0]}_{entry & 0xFFFF}" if entry >> width * 8 - 1 else self._text(entry + 2)
            slot = self._base + slots + at
            found.append(Name(name, LABEL, "global", None, is_defined=False))
            found.append(Name(IMPORT_PREFIX + name, DATA, "local", image.section_at(slot), slot, width))
            at += width
        return found
