"""Loads an ELF file's sections, symbols and relocations."""

import io
import mmap
import struct
import zlib
from functools import partial
from typing import Final

from codegendb.ingest import isa as isas
from codegendb.ingest.isa.common.binary import Unwound
from codegendb.ingest.limits import DECOMPRESSED_BYTES
from codegendb.ingest.machine.addresses import relocations
from codegendb.ingest.machine.addresses.program import Relocation
from codegendb.ingest.machine.addresses.relocations import MARKER, SLOT_OF, Kind
from codegendb.ingest.readers.binary import unwind
from codegendb.ingest.readers.binary.elf.headers import ALLOCATED, EXECUTABLE, WRITABLE, Header, section_headers
from codegendb.ingest.readers.binary.image import (
    CODE,
    CONSTANTS,
    DATA,
    FIRST_ADDRESS,
    FUNCTION,
    GOT,
    IFUNC,
    LABEL,
    STUBS,
    VARIABLES,
    Image,
    Name,
    Section,
    after,
    text_at,
)
from codegendb.ingest.readers.job import NotOurs, ReadError
from codegendb.model.symbol_names import is_made_up

# By machine: the ISA, its name in a file format, and the prefix of its relocations.
_MACHINES: Final = {
    3: ("x86", "i386", "R_386_"),
    6: ("x86", "iamcu", "R_386_"),
    62: ("x86", "x86-64", "R_X86_64_"),
    40: ("arm", "littlearm", "R_ARM_"),
    183: ("aarch64", "littleaarch64", "R_AARCH64_"),
    243: ("riscv", "littleriscv", "R_RISCV_"),
}
_OTHER_MACHINES: Final = {
    0: "no machine", 2: "SPARC", 4: "m68k", 8: "MIPS", 15: "PA-RISC", 18: "SPARC", 20: "PowerPC", 21: "PowerPC",
    22: "s390", 42: "SuperH", 43: "SPARC", 50: "Itanium", 83: "AVR", 94: "Xtensa", 105: "MSP430", 164: "Hexagon",
    190: "CUDA", 224: "AMDGPU", 247: "BPF", 258: "LoongArch",
}  # fmt: skip

_RELOCATABLE, _EXECUTABLE_FILE = 1, 2
_SYMTAB, _RELA, _DYNAMIC, _NOBITS, _REL, _DYNSYM, _SYMTAB_INDEX, _RELR = 2, 4, 6, 8, 9, 11, 18, 19
_VERSION_DEFINITIONS, _VERSIONS, _ARM_EXIDX, _ATTRIBUTES = 0x6FFFFFFD, 0x6FFFFFFF, 0x70000001, 0x70000003
_MERGED, _STRINGS, _TLS, _COMPRESSED = 0x10, 0x20, 0x400, 0x800
_ABSOLUTE, _COMMON, _EXTENDED = 0xFFF1, 0xFFF2, 0xFFFF
_KINDS: Final = {0: LABEL, 1: DATA, 2: FUNCTION, 5: DATA, 6: DATA, 10: IFUNC}
_LINKAGES: Final = {0: "local", 2: "weak"}
_DEBUG: Final = ("line", "line_str", "str", "info")
_THREAD_ADDRESSES: Final = 1 << 65  # thread-local sections overlap others, so they go where nothing else can

# What a relocation needs of a symbol: its name, unless that is made up, and its address, if it is defined.
_Referent = tuple[str | None, int | None]


def load(data: mmap.mmap) -> Image:
    return _Loader(Image(data, "elf")).load()


class _Loader:
    def __init__(self, image: Image) -> None:
        self._image = image
        self._is_64 = image.data[4:5] == b"\x02"
        self._headers: list[Header] = []
        self._sections: dict[int, Section] = {}  # by index, debug sections too
        self._tables: dict[int, list[_Referent]] = {}
        self._kinds: dict[int, Kind] = {}

    def load(self) -> Image:
        image = self._image
        entry = self._identify()
        self._headers = section_headers(image, self._is_64)
        image.mixes_stubs = not any(header.position for header in self._headers)
        self._place_sections()
        has_symtab = any(header.type == _SYMTAB for header in self._headers)
        for index, header in enumerate(self._headers):
            if header.type in (_SYMTAB, _DYNSYM):
                self._read_symbols(index, is_listed=header.type == _SYMTAB or not has_symtab)
        self._refuse_lto()
        image.names_every_function = has_symtab
        for index, header in enumerate(self._headers):
            self._read_other(index, header)
        image.sort_relocations()
        if image.is_linked:
            self._note_start(entry)
            self._find_anchor()
        if frames := image.section_named(".eh_frame"):
            image.unwound += unwind.eh_frame(image, frames)
        return image

    def _identify(self) -> int:
        image = self._image
        is_big = image.whole(0, 20, "the header")[5] == 2
        machine: int = image.fields(">H" if is_big else "<H", 18, "the header")[0]
        if machine not in _MACHINES:
            raise NotOurs(f"an ELF file for {_OTHER_MACHINES.get(machine, f'machine {machine}')}, which is not read")
        isa, spelling, prefix = _MACHINES[machine]
        image.isa = isas.load(isa)
        if is_big:
            raise NotOurs(f"a big-endian ELF file for {isa}, which is not read")
        kind, entry, image.flags = image.fields("<H6xQ16xI" if self._is_64 else "<H6xI8xI", 16, "the header")
        image.pointer_bytes = 8 if self._is_64 else 4
        image.bits = 64 if self._is_64 or machine in (62, 183) else 32
        image.target = f"elf{image.pointer_bytes * 8}-{spelling}"
        image.is_linked, image.is_fixed = kind != _RELOCATABLE, kind == _EXECUTABLE_FILE
        image.has_implicit_addends = prefix in ("R_386_", "R_ARM_")
        self._kinds = relocations.by_number(isa, prefix)
        return int(entry)

    def _place_sections(self) -> None:
        image, free = self._image, FIRST_ADDRESS
        loaded = []
        for index, header in sorted(enumerate(self._headers), key=lambda each: not each[1].flags & EXECUTABLE):
            address = 0
            if header.flags & ALLOCATED and image.is_linked:
                address = header.address + (_THREAD_ADDRESSES if header.flags & _TLS else 0)
            elif header.flags & ALLOCATED:
                address = after(free, header.alignment)
                free = address + header.size
                field = (address % (1 << 8 * image.pointer_bytes)).to_bytes(image.pointer_bytes, "little")
                image.patches.append((header.position + 8 + image.pointer_bytes, field))
            elif header.name == ".debug_aranges" and not image.is_linked:  # LLVM would read it without relocating it
                image.patches.append((header.position + 8 + 3 * image.pointer_bytes, bytes(image.pointer_bytes)))
            offset = None if header.type == _NOBITS else header.offset
            section = self._sections[index] = Section(header.name, _holds(header), address, header.size, offset)
            section.shown_address = header.address
            if header.flags & _STRINGS and not image.is_linked:
                section.string_width = header.entry_size
            elif header.flags & _MERGED and not image.is_linked:
                section.entry_size = header.entry_size
            if header.flags & ALLOCATED:
                loaded.append(section)
            elif header.type and offset is not None and offset + header.size > len(image.data):
                image.problems.append(f"the file is cut short: section {header.name} runs past its end")
        image.add_sections(loaded)
        image.thread_start = next((each.address for each in image.sections if each.address >= _THREAD_ADDRESSES), None)

    def _contents(self, index: int) -> bytes:
        if not 0 <= index < len(self._headers):
            raise ReadError(f"the file is damaged: it has no section {index}")
        header = self._headers[index]
        return self._image.whole(header.offset, header.size, f"section {header.name}")

    def _read_symbols(self, index: int, is_listed: bool) -> None:
        image, header = self._image, self._headers[index]
        entries, strings = self._contents(index), self._contents(header.link)
        layout = struct.Struct("<IBxHQQ" if self._is_64 else "<IIIBxH")
        extended, versions = self._linked_table(index, _SYMTAB_INDEX), self._hidden_versions(index)
        table = self._tables[index] = []
        for number, fields in enumerate(layout.iter_unpack(entries[: len(entries) - len(entries) % layout.size])):
            if self._is_64:
                name_at, info, where, value, size = fields
            else:
                name_at, value, size, info, where = fields
            name, kind = _without_version(text_at(strings, name_at), where == 0), _KINDS.get(info & 15)
            linkage = _LINKAGES.get(info >> 4, "global")
            if image.mixes_stubs and 0 < where < 0xFF00:  # the sections that it numbers are gone
                section, where = image.section_at(value & ~1), 0
            elif where == _EXTENDED:
                section = self._sections.get(int.from_bytes(extended[number * 4 : number * 4 + 4], "little"))
            else:
                section = self._sections.get(where) if 0 < where < 0xFF00 else None
            if section is None:
                table.append((name or None, None if name else 0))
                if is_listed and name and kind is not None and (where != _ABSOLUTE or (value and linkage != "local")):
                    kind = DATA if where == _COMMON else kind
                    image.names.append(Name(name, kind, linkage, None, value, size or None, where != 0))
                continue
            if not image.is_linked:
                value += section.address
            elif info & 15 == 6:
                value += image.thread_start or 0
            address = self._code_address(value, kind)
            is_named = kind is not None and not is_made_up(name)
            table.append((name if is_named else None, address))
            if name.startswith("$") and image.isa.binary.has_mapping_symbols and not is_named:
                if section.holds == CODE:
                    image.modes[address] = name.partition(".")[0]
                    image.knows_modes = True
            elif is_listed and kind is not None and self._headers[where if where < 0xFF00 else 0].is_loaded():
                image.names.append(Name(name + versions.get(number, ""), kind, linkage, section, address, size or None))

    def _code_address(self, value: int, kind: str | None) -> int:
        """An ARM function's lowest bit says whether it is Thumb."""
        mode = self._image.isa.binary.mode_of(value)
        if kind not in (FUNCTION, IFUNC) or mode is None:
            return value
        self._image.modes.setdefault(value & ~1, mode)
        return value & ~1

    def _linked_table(self, index: int, kind: int) -> bytes:
        found = [at for at, header in enumerate(self._headers) if header.type == kind and header.link == index]
        return self._contents(found[0]) if found else b""

    def _hidden_versions(self, index: int) -> dict[int, str]:
        """Suffixes for the symbols that are old versions of a name, by their number."""
        versions = self._linked_table(index, _VERSIONS)
        definitions = self._linked_table(self._headers[index].link, _VERSION_DEFINITIONS) if versions else b""
        strings = self._contents(self._headers[index].link) if definitions else b""
        suffixes: dict[int, str] = {}
        at = 0
        while at + 28 <= len(definitions):
            number, names_at, step = struct.unpack_from("<4xH6xII", definitions, at)
            name_at = int.from_bytes(definitions[at + names_at : at + names_at + 4], "little")
            suffixes[number | 0x8000] = "@" + text_at(strings, name_at)
            at += step or len(definitions)
        numbers = struct.iter_unpack("<H", versions[: len(versions) & ~1])
        return {symbol: suffixes[number] for symbol, (number,) in enumerate(numbers) if number in suffixes}

    def _refuse_lto(self) -> None:
        if any(name.name == "__gnu_lto_slim" for name in self._image.names):
            raise NotOurs(
                "a GCC LTO object without machine code; build it with -ffat-lto-objects, or read the linked file"
            )

    def _read_other(self, index: int, header: Header) -> None:
        image = self._image
        stem = header.name.removeprefix(".z").removeprefix(".").removeprefix("debug_")
        if header.type == _NOBITS or header.offset + header.size > len(image.data):
            return
        if header.type in (_REL, _RELA):
            self._read_relocations(index, header)
        elif header.type == _RELR:
            self._read_packed_relocations(index)
        elif header.type == _ATTRIBUTES and image.isa.binary.attributes_section:
            image.attributes = self._contents(index)
        elif header.type == _ARM_EXIDX and image.is_linked:
            image.unwound += image.isa.binary.unwind_index(image, self._sections[index], header.type)
        elif header.name == ".comment":
            image.producer = _producer(self._contents(index))
        elif "debug_" in header.name and stem in _DEBUG:
            image.debug.setdefault(stem, partial(self._debug_section, index))

    def _read_relocations(self, index: int, header: Header) -> None:
        image = self._image
        if image.is_linked:
            # Those that --emit-relocs leaves have been applied already.
            is_dynamic = header.flags & ALLOCATED or not header.position
            for relocation in self._relocations(index, 0) if is_dynamic else []:
                image.add_relocation(relocation)
        elif header.info < len(self._headers) and self._headers[header.info].flags & ALLOCATED:
            section = self._sections[header.info]
            section.relocations += self._relocations(index, section.address)

    def _relocations(self, index: int, base: int) -> list[Relocation]:
        header, entries = self._headers[index], self._contents(index)
        word = "Q" if self._is_64 else "I"
        layout = struct.Struct(f"<{word}{word}{word.lower() if header.type == _RELA else ''}")
        shift = 32 if self._is_64 else 8
        symbols = self._tables.get(header.link) or [(None, 0)]
        found = []
        for fields in layout.iter_unpack(entries[: len(entries) - len(entries) % layout.size]):
            number, kind = fields[1] >> shift, self._kinds.get(fields[1] & ((1 << shift) - 1), relocations.UNKNOWN)
            if number >= len(symbols):
                raise ReadError(f"the file is damaged: section {header.name} names a symbol that is not there")
            if kind.mode != MARKER:
                if kind.width == 8 and not self._is_64 and self._image.is_linked:
                    kind = kind._replace(width=4)
                name, address = symbols[number]
                addend = fields[2] if header.type == _RELA and kind.mode != SLOT_OF else 0
                found.append(Relocation(base + fields[0], kind, name, addend, address))
        return found

    def _read_packed_relocations(self, index: int) -> None:
        """An even word is an address; an odd one is a bitmap of the words that follow the last."""
        image, width = self._image, self._image.pointer_bytes
        entries, kind = self._contents(index), Kind(width=width)
        following = 0
        for at in range(0, len(entries), width):
            word = int.from_bytes(entries[at : at + width], "little")
            if word & 1:
                places = [following + bit * width for bit in range(width * 8 - 1) if word >> bit & 2]
                following += (width * 8 - 1) * width
            else:
                places, following = [word], word + width
            for place in places:
                addend = 0 if image.has_implicit_addends else image.word(place, width)
                image.add_relocation(Relocation(place, kind, None, addend, 0))

    def _debug_section(self, index: int) -> bytes:
        header, data = self._headers[index], self._contents(index)
        if header.flags & _COMPRESSED:
            data = _decompressed(data[24 if self._is_64 else 12 :], is_zstd=data[0] == 2)
        elif data.startswith(b"ZLIB") and header.name.startswith(".z"):
            data = _decompressed(data[12:], is_zstd=False)
        for at, other in enumerate([] if self._image.is_linked else self._headers):
            if other.type in (_REL, _RELA) and other.info == index:
                data = self._image.relocated(data, 0, self._relocations(at, 0))
        return data

    def _note_start(self, entry: int) -> None:
        image = self._image
        address = self._code_address(entry, FUNCTION) if entry else entry
        section = image.section_at(address)
        if entry and section is not None and section.holds == CODE:
            image.unwound.append(Unwound(address, None))

    def _find_anchor(self) -> None:
        image = self._image
        if pointer := image.isa.binary.global_pointer:
            image.anchor = next((each.address for each in image.names if each.name == pointer), None)
        elif image.bits == 32:
            image.anchor_name = "_GLOBAL_OFFSET_TABLE_"
            for index, header in enumerate(self._headers):
                entries = self._contents(index) if header.type == _DYNAMIC else b""
                image.anchor = dict(struct.iter_unpack("<II", entries[: len(entries) & ~7])).get(3, image.anchor)
            table = image.section_named(".got.plt") or image.section_named(".got")
            named = [each.address for each in image.names if each.name == "_GLOBAL_OFFSET_TABLE_" and each.is_defined]
            image.anchor = named[0] if named else image.anchor or (None if table is None else table.address)


def _holds(header: Header) -> str:
    name = header.name
    if header.flags & EXECUTABLE and header.type != _NOBITS:
        return STUBS if name in (".plt", ".iplt") or name.startswith(".plt.") else CODE
    if name in (".got", ".got.plt", ".igot.plt"):
        return GOT
    is_constant = not header.flags & WRITABLE or name.startswith(".data.rel.ro")
    return CONSTANTS if is_constant and header.type != _NOBITS else VARIABLES


def _without_version(name: str, is_undefined: bool) -> str:
    """Only an old version of a definition keeps its suffix, as it is a second symbol of that name."""
    stem, _, version = name.partition("@")
    return stem if stem and (is_undefined or version.startswith("@")) else name


def _producer(comment: bytes) -> str | None:
    """A linked file also names the compiler of its start-up code, nearly always GCC, and some name their linker."""
    tools = [text.decode("utf-8", "backslashreplace") for text in comment.split(b"\0") if text]
    return min(tools, key=lambda tool: (tool.startswith("Linker"), tool.startswith("GCC")), default=None)


def _decompressed(data: bytes, is_zstd: bool) -> bytes:
    if is_zstd:
        from codegendb.ingest.inputs import zstd

        try:
            with zstd.open(io.BytesIO(data)) as stream:
                result = bytearray()
                while len(result) < DECOMPRESSED_BYTES and (block := stream.read(1 << 22)):
                    result += block
                return bytes(result)
        except (zstd.ZstdError, EOFError) as error:
            raise ReadError(f"a compressed section is damaged: {error}") from None
    try:
        return zlib.decompressobj().decompress(data, DECOMPRESSED_BYTES)
    except zlib.error as error:
        raise ReadError(f"a compressed section is damaged: {error}") from None
