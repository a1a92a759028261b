"""Holds the rules for this ISA's machine code in binaries."""

import re
from array import array
from collections.abc import Iterator
from types import MappingProxyType
from typing import Final

from codegendb.ingest.common.numbers import wrapped
from codegendb.ingest.formats.architecture import BinaryRules, ExceptionTable, Unwound
from codegendb.ingest.formats.image import Image, Section
from codegendb.ingest.isa.arm import decoding
from codegendb.ingest.isa.arm.attributes import attributes_section, baseline_of, file_attributes
from codegendb.ingest.isa.arm.scan import ARM, GO_TRAP, THUMB, scan
from codegendb.ingest.isa.common.windows import packed_functions
from codegendb.model.referents import ByteOrder

_EF_ARM_EABI_VER5: Final = 0x05000000
_EF_ARM_BE8: Final = 0x00800000
_SHT_ARM_EXIDX: Final = 0x70000001
_EXIDX_CANTUNWIND: Final = 1
_COMPACT_MODEL: Final = 1 << 31  # the word holds unwind instructions, and not an offset


class _Rules(BinaryRules):
    gnu_prefixes = ("arm-linux-gnueabihf-", "arm-linux-gnueabi-", "arm-none-eabi-", "arm-none-linux-gnueabihf-")
    attributes_section = ".ARM.attributes"
    has_mapping_symbols = True
    default_mode = ARM
    fill = b"\0\xd4\xcc"  # lld pads ELF with the second, and its older releases PE with the third
    trap_fill = b"\xcc\xcc"
    literal_padding = b"\xc0\x46"  # Thumb-1's mov r8, r8
    function_endings = (b"\xcc\xcc", bytes(4))
    # ARM's `b`, Thumb-2's `b.w` after any `bti`, and Thumb-1's `push {r0, r1}; ldr r0, [pc, #4]`
    cfi_table_entry = re.compile(
        rb"...\xea|(?:\xaf\xf3\x0f\x80)?.[\xf0-\xf7].[\x90-\x9f\xb0-\xbf]|\x03\xb4\x01\x48", re.DOTALL
    )
    trap_statement = "udf #0"
    undefined_trap = GO_TRAP.to_bytes(4, "little")
    windows_mode = THUMB
    windows_code_rebases = (5, 7)  # IMAGE_REL_BASED_ARM_MOV32 and THUMB_MOV32
    windows_pair_relocations = MappingProxyType({17: 4})  # IMAGE_REL_THUMB_MOV32: `movw`, then `movt`

    def llvm_features(self, image: Image) -> str:
        return decoding.llvm_features(self.decoding_attributes(image))

    def gnu_machine(self, image: Image) -> str | None:
        return decoding.gnu_machine(self.decoding_attributes(image))

    def decoding_attributes(self, image: Image) -> bytes:
        if image.attributes and image.byte_order == "big":
            stated = file_attributes(image.attributes, "big")
            return attributes_section({tag: value for tag, value in stated.items() if max(tag, value) < 128})
        return image.attributes or decoding.implied_attributes(image)

    def code_order(self, image: Image) -> ByteOrder:
        """From version 6 on, the linker turns the instructions of a big-endian program round."""
        return "little" if image.flags & _EF_ARM_BE8 else image.byte_order

    def disassembler_order(self, image: Image) -> ByteOrder:
        """Older releases of llvm-objdump read no other byte order."""
        return "little"

    def for_disassembler(self, image: Image, code: bytearray, mode: str | None) -> bytearray:
        units = array("H" if mode == THUMB else "I")
        whole = len(code) - len(code) % units.itemsize
        units.frombytes(code[:whole])
        units.byteswap()
        return bytearray(units.tobytes()) + code[whole:]

    def baseline(self, image: Image) -> str | None:
        return baseline_of(file_attributes(image.attributes, image.byte_order))

    def elf_flags(self, image: Image) -> int:
        return _EF_ARM_EABI_VER5

    def syntax(self, mode: str | None) -> str:
        return "thumb" if mode == THUMB else "arm"

    def mode_of(self, pointer: int) -> str:
        return THUMB if pointer & 1 else ARM

    def recover_modes(self, image: Image, section: Section) -> None:
        scan(image, section)

    def runtime_functions(self, image: Image, table: bytes, base: int) -> Iterator[Unwound]:
        return packed_functions(image, table, base, 2)

    def unwind_index(self, image: Image, section: Section, section_type: int) -> list[Unwound]:
        """Starts only. The linker merges like entries, so not every function has one."""
        table = image.contents(section) if section_type == _SHT_ARM_EXIDX else b""
        return [
            Unwound(image.code_address(section.address + number * 8 + wrapped(prel31, 31)), None)
            for number, (prel31, _) in enumerate(image.rows("II", table))
        ]

    def exception_tables(self, image: Image, section: Section, section_type: int) -> dict[int, ExceptionTable]:
        """An entry of `.ARM.extab` has its personality routine, some words of unwind instructions, and the LSDA."""
        if section_type != _SHT_ARM_EXIDX:
            return {}
        stored = image.rows("II", image.contents(section))
        relocated = image.rows("II", image.relocated_contents(section))
        found = {}
        for number, ((_, word), (function, entry)) in enumerate(zip(stored, relocated, strict=True)):
            if word == _EXIDX_CANTUNWIND or word & _COMPACT_MODEL:
                continue
            field = section.address + number * 8
            start, extab = image.code_address(field + wrapped(function, 31)), field + 4 + wrapped(entry, 31)
            if not image.word(extab, 4) & _COMPACT_MODEL:
                more_words = image.word(extab + 4, 4) >> 24
                found[start] = ExceptionTable(extab + 8 + 4 * more_words, is_ehabi=True)
        return found


BINARY: Final = _Rules()
