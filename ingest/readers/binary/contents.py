"""Says what a binary's data holds, in words that neither relocation nor layout changes."""

import re
import struct
from typing import Final, NamedTuple

from codegendb.ingest.limits import VALUE_CHARACTERS
from codegendb.ingest.machine.addresses.program import Target, steady_name
from codegendb.ingest.machine.addresses.relocations import RELATIVE, SUBTRACT
from codegendb.ingest.readers.binary.code_map import CodeMap
from codegendb.ingest.readers.binary.image import CODE, CONSTANTS, Image, Section
from codegendb.ingest.readers.binary.program import Addresses
from codegendb.model import referents
from codegendb.model.cache import remember
from codegendb.model.records import compact_json
from codegendb.model.referents import Pointer, Referent, digest_text

# How far a constant is followed into those that it points to, and how much of each of those counts.
_DEPTH: Final = 3
_POINTEE_BYTES: Final = 512
_STRING_BYTES: Final = 1 << 16
_SPELT_BYTES: Final = 256  # more is digested
_CONVINCING: Final = 4  # characters that show data to be a string

_TEXT: Final = re.compile(rb"(?:[\t-\r\x1b -~]|[\xc2-\xf4][\x80-\xbf]{1,3})*+")
_DIRECTIVES: Final = {1: ".byte", 2: ".short", 4: ".long", 8: ".quad"}


class Field(NamedTuple):
    offset: int
    width: int
    target: Target


class Binary(Addresses):
    def __init__(self, image: Image, code_map: CodeMap) -> None:
        super().__init__(image, code_map)
        self._described: dict[tuple[int, int], str] = {}
        self._is_rust: bool | None = None

    def describe(self, address: int, size: int | None) -> Referent | None:
        return self._constant(address, size, _DEPTH)

    def initialiser(self, address: int, size: int, is_padded: bool) -> tuple[str, str]:
        """A named object's value as an assembler would take it, and its fingerprint."""
        data = self.image.stored(address, size)
        pointers = self._pointers(address, data)
        length = "" if is_padded else f"{size} "
        fingerprint = digest_text(length + referents.spell_data(*self._blanked(data, pointers, _DEPTH)))
        return self._directives(data, pointers, size)[:VALUE_CHARACTERS], fingerprint

    def _constant(self, address: int, size: int | None, depth: int) -> Referent | None:
        section = self.image.section_at(address)
        if section is None or section.holds not in (CONSTANTS, CODE):
            return None
        size = size or section.entry_size
        if not size and (text := self._string(address, section)) is not None:
            return referents.string(text)
        extent = size or self.end_of_data(address) - address
        data = self.image.stored(address, extent if depth == _DEPTH else min(extent, _POINTEE_BYTES))
        pointers = self._pointers(address, data)
        return referents.constant(*self._blanked(data, pointers, depth), is_sized=bool(size))

    def _string(self, address: int, section: Section) -> bytes | None:
        """A linked file does not say which of its constants are strings, so their bytes must."""
        width, image = section.string_width, self.image
        if width > 1:
            data = image.stored(address, _POINTEE_BYTES * 8)
            wide = data[: len(data) // width * width].decode("utf-16-le" if width == 2 else "utf-32-le", "replace")
            return wide.partition("\0")[0].encode()
        data = image.stored(address, _SPELT_BYTES)
        if b"\0" not in data:
            data = image.stored(address, _STRING_BYTES)
        text, ending, _ = data.partition(b"\0")
        if not width:
            extent = self.end_of_data(address) - address
            if len(text) >= extent and self._has_unterminated_strings():
                text = text[:extent]
            elif not ending or (len(text) < _CONVINCING and image.stored(address, extent)[len(text) :].strip(b"\0")):
                return None
            if _TEXT.fullmatch(text) is None or image.relocations(address, address + len(text) + 1):
                return None
        return text

    def _has_unterminated_strings(self) -> bool:
        if self._is_rust is None:
            self._is_rust = "rustc" in (self.image.producer or "") or any(
                self.image.data.find(b"library/core/src/", each.offset, each.offset + each.end - each.address) >= 0
                for each in self.image.sections
                if each.holds == CONSTANTS and each.offset is not None
            )
        return self._is_rust

    def _pointers(self, address: int, data: bytes) -> list[Field]:
        found = []
        for relocation in self.image.relocations(address, address + len(data)):
            offset, kind = relocation.address - address, relocation.kind
            if kind.width and kind.mode != SUBTRACT:
                target = self.pointee(relocation)
                if kind.mode == RELATIVE and target.name is None and target.address is not None:
                    target = Target(None, 0, target.address - offset)  # entries count from their table's start
                found.append(Field(offset, kind.width, target))
        if self.is_fixed:
            found = sorted(
                [*found, *self._plain_pointers(address, data, {each.offset for each in found})],
                key=lambda each: each.offset,
            )
        return found or self._relative_pointers(address, data)

    def _plain_pointers(self, address: int, data: bytes, taken: set[int]) -> list[Field]:
        """In a file that runs at one address, an aligned word that is an address is taken to mean it."""
        width = self.pointer_bytes
        first = -address % width
        words = struct.iter_unpack(
            "<Q" if width == 8 else "<I", data[first:][: max(len(data) - first, 0) // width * width]
        )
        return [
            Field(offset, width, Target(None, 0, word))
            for offset, (word,) in zip(range(first, len(data), width), words, strict=False)
            if word and offset not in taken and self.contains(word)
        ]

    def _relative_pointers(self, address: int, data: bytes) -> list[Field]:
        """LLVM's tables of strings hold distances, of which a linked file keeps no relocations."""
        image, home = self.image, self.image.section_at(address)
        if not image.is_linked or address % 4:
            return []
        pointees = []
        for (distance,) in struct.iter_unpack("<i", data[: len(data) & ~3]):
            is_apart = not -64 <= distance < len(data) + _SPELT_BYTES and image.section_at(address + distance) is home
            if not is_apart or _TEXT.fullmatch(image.stored(address + distance, 8).partition(b"\0")[0]) is None:
                break
            pointees.append(address + distance)
        if len(pointees) < 3 or data[len(pointees) * 4 :].strip(b"\0"):
            return []
        openings = sum(image.stored(pointee - 1, 1) == b"\0" for pointee in pointees)
        if openings * 2 <= len(pointees) and not self._has_unterminated_strings():
            return []
        return [Field(number * 4, 4, self.locate(pointee)) for number, pointee in enumerate(pointees)]

    def _blanked(self, data: bytes, fields: list[Field], depth: int) -> tuple[bytes, list[Pointer]]:
        """The data with zeros for its addresses, and what those lead to."""
        blanked = bytearray(data)
        for offset, width, _ in fields:
            blanked[offset : offset + width] = bytes(width)
        return bytes(blanked), [Pointer(each.offset, self._meaning(each.target, depth)) for each in fields]

    def _located(self, target: Target) -> Target:
        return self.locate(target.address) if target.name is None and target.address is not None else target

    def _meaning(self, target: Target, depth: int) -> str:
        target = self._located(target)
        if target.name is not None or target.address is None or depth == 1:
            return steady_name(target)
        meaning = self._described.get((target.address, depth))
        if meaning is None:
            meaning = str(self._constant(target.address, None, depth - 1) or "data")
            remember(self._described, (target.address, depth), meaning)
        return meaning

    def _directives(self, data: bytes, pointers: list[Field], size: int) -> str:
        text = data[:VALUE_CHARACTERS].rstrip(b"\0")
        if not pointers and not text:
            return f".zero {size}" if not data.strip(b"\0") else f".zero {VALUE_CHARACTERS}"
        is_string = _CONVINCING <= len(text) < len(data) or (len(text) + 1 == size and size not in _DIRECTIVES)
        if not pointers and is_string and _TEXT.fullmatch(text):
            return ".asciz " + compact_json(text.decode("utf-8", "backslashreplace"))
        parts, reached = [], 0
        for offset, width, target in pointers[: VALUE_CHARACTERS // 8]:
            located = self._located(target)
            name = (
                f"{located.name}{located.offset:+}".removesuffix("+0")
                if located.name
                else f"({self._meaning(target, _DEPTH)})"
            )
            parts += [_numbers(data[reached:offset]), f"{_DIRECTIVES.get(width)} {name}"]
            reached = offset + width
        return "; ".join([part for part in [*parts, _numbers(data[reached:])] if part])


def _numbers(data: bytes) -> str:
    width = len(data) if len(data) in _DIRECTIVES else 1 if len(data) % 4 else 4
    starts = range(0, min(len(data), VALUE_CHARACTERS // 3 * width), width)
    numbers = [str(int.from_bytes(data[start : start + width], "little", signed=width > 1)) for start in starts]
    return f"{_DIRECTIVES[width]} {', '.join(numbers)}" if data else ""
