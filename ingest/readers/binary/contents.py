"""Says what a binary's data holds, in words that neither relocation nor layout changes."""

import re
from typing import Final

from codegendb.ingest.formats.image import CODE, CONSTANTS, DATA, GOT, Image, Name, Section
from codegendb.ingest.formats.relocations import Target
from codegendb.ingest.formats.section_names import is_derived
from codegendb.ingest.readers.binary.code_map import CodeMap
from codegendb.ingest.readers.binary.pointers import TEXT, Field, Pointers
from codegendb.model import referents
from codegendb.model.cache import remember
from codegendb.model.referents import Pointer, Referent

# How far a constant is followed into those that it points to, and how much of each of those counts. The rest of them
# counts for its section.
DEPTH: Final = 3
_POINTEE_BYTES: Final = 512
_STRING_BYTES: Final = 1 << 16  # as far as the end of any unnamed data is looked for
_USUAL_STRING_BYTES: Final = 256  # tried first, to save copying
# Where strings have no NUL, so much text is no field of a table: zeros after it are padding.
_SURE_TEXT_BYTES: Final = 16
# Text, its NUL, and what may be padding before something else: b"done\0\0\0\0="
_PADDED_TEXT: Final = re.compile(rb"([\t-\r -~]{2,}+\0)(\0{1,15})(?=[^\0])")
_OPENS_STRING: Final = re.compile(rb"\0[\t-\r -~]{4,}(?:\0|\Z)")  # with the byte before it: b"\0done\0"


class Binary(Pointers):
    def __init__(self, image: Image, code_map: CodeMap) -> None:
        super().__init__(image, code_map)
        self._described: dict[tuple[int, int | None, int], Referent] = {}

    def note_read(self, address: int, size: int) -> None:
        self.found.accounted.append((address, address + size))

    def begin_findings(self) -> None:
        super().begin_findings()
        self._described.clear()

    def end_of_variable(self, name: Name) -> int:
        """Once code has been read. One without a size ends at the next symbol, or at a string that is referred to."""
        end = name.address + self.size_of(name)
        if name.size or name.section is None:
            return end
        if end == name.address and name.kind == DATA and self.image.container != "elf":
            return self.end_of_data(name.address)
        cut = name.address if name.section.holds == CONSTANTS else end
        while cut < end and self.image.section_at(cut) is not None:
            cut = self.end_of_data(cut)
            if cut < end and _OPENS_STRING.match(self.image.stored(cut - 1, _USUAL_STRING_BYTES)):
                return cut
        return end

    def describe(self, address: int, size: int | None) -> Referent:
        # A literal that no mapping symbol has set apart, or a constant under a linker's symbol.
        if size is not None and (not self.is_data(address) or self.opens_constants(address)):
            return self._data(address, size, DEPTH)
        return self.referent(Target(None, 0, address), size, DEPTH)

    def referent(self, target: Target, size: int | None, depth: int) -> Referent:
        target = self.located(target)
        if target.name is not None or target.address is None:
            return referents.symbol(target.name or "", target.offset, self.key_of(target))
        key = target.address, size, depth
        return self._described.get(key) or remember(self._described, key, self._data(target.address, size, depth))

    def blanked(self, data: bytes, fields: list[Field], depth: int) -> tuple[bytes, list[Pointer]]:
        """The data with zeros for its addresses, and what those lead to."""
        if not fields:
            return data, []
        blanked, pointers = bytearray(data), []
        for offset, width, target in fields:
            blanked[offset : offset + width] = bytes(width)
            referent = self.referent(target, None, depth - 1)
            pointers.append(Pointer(offset, referent.as_target(), referent.links))
        return bytes(blanked), pointers

    def _data(self, address: int, size: int | None, depth: int) -> Referent:
        image, section = self.image, self.image.section_at(address)
        if section is not None and section.holds == GOT:
            return self._slot(address, section)
        if section is not None and size and section.name in image.isa.binary.mixed_sections:
            return self._small_data(address, size)
        if section is None or section.holds not in (CONSTANTS, CODE):
            return Referent(referents.VARIABLE, links=(f"{address:#x}",))
        if not depth:
            return Referent(referents.CONSTANT, "...")
        size = size or section.entry_size
        if not size and (text := self._string(address, section)) is not None:
            return referents.string(text)
        extent = size or self._end_of_constant(address) - address
        data = image.stored(address, extent if depth == DEPTH else min(extent, _POINTEE_BYTES))
        self.note_read(address, len(data))
        fields = self.fields(address, data)
        if image.is_linked and not size and not fields:
            data = _without_padding(data, address)
        found = referents.constant(*self.blanked(data, fields, depth), is_sized=bool(size))
        found.address = address if image.is_linked and not size else None
        return found

    def _small_data(self, address: int, size: int) -> Referent:
        """A constant among variables. Without symbols it may be a variable too, so which one it is also counts."""
        data = self.image.stored(address, size)
        self.note_read(address, size)
        found = referents.constant(*self.blanked(data, self.fields(address, data), DEPTH), is_sized=True)
        found.links += () if self.image.names_every_function else (f"{address:#x}",)
        return found

    def _slot(self, address: int, got: Section) -> Referent:
        """A slot of the GOT that leads to nothing known counts as its address, or as the number that it holds."""
        if self.image.relocations(address, address + 1):
            self.found.unknown_stubs.add(address)
            return Referent(referents.SYMBOL, f"slot {address:#x}")
        # The first word is the loader's, and leads to `.dynamic`. Code that names it means the place.
        held = self.image.section_at(self.image.word(address, self.pointer_bytes))
        if address == got.address and held is not None and is_derived(held):
            return Referent(referents.SYMBOL, f"start of {got.name}")
        return referents.constant(self.image.stored(address, self.pointer_bytes), is_sized=True)

    def _end_of_constant(self, address: int) -> int:
        end = self.end_of_data(address)
        holes = self.code_map.holes(address, end)
        return holes[0][1] if holes and holes[0][0] == address else end

    def _string(self, address: int, section: Section) -> bytes | None:
        """A linked file does not say which of its constants are strings, so their bytes must."""
        width, image = section.string_width, self.image
        data = image.stored(address, _USUAL_STRING_BYTES)
        if width > 1 or b"\0" not in data:
            data = image.stored(address, _STRING_BYTES)
        if width > 1:
            wide = data[: len(data) // width * width].decode("utf-16-le" if width == 2 else "utf-32-le", "replace")
            wide = wide.partition("\0")[0]
            self.note_read(address, len(wide) * width)
            return wide.encode()
        text, ending, _ = data.partition(b"\0")
        if not width:
            extent = self._end_of_constant(address) - address
            if (len(text) >= extent or len(text) >= _SURE_TEXT_BYTES) and self.has_unterminated_strings():
                text = text[:extent]
            elif not ending or not self._ends_at_nul(address, len(text), extent):
                return None
            if TEXT.fullmatch(text) is None or image.relocations(address, address + len(text) + 1):
                return None
        self.note_read(address, len(text))
        return text

    def _ends_at_nul(self, address: int, length: int, extent: int) -> bool:
        """Whether nothing but zeros follows, up to the next thing that is referred to."""
        if length >= extent:  # the linker has made another string of this one's end
            return True
        return not self.image.stored(address + length, extent - length).strip(b"\0")


def _without_padding(data: bytes, address: int) -> bytes:
    """What follows a string may be a table that nothing was seen to use. The zeros that align it change with layout."""
    found = _PADDED_TEXT.match(data)
    if found is None or (address + found.end()) % (1 << len(found[2]).bit_length()):
        return data
    return found[1] + data[found.end() :]
