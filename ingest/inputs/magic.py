"""Tells binaries and archives from other files by their first 4 KB."""

import struct
from typing import Final

ELF: Final = b"\x7fELF"
MACH_O: Final = (b"\xcf\xfa\xed\xfe", b"\xce\xfa\xed\xfe", b"\xfe\xed\xfa\xcf", b"\xfe\xed\xfa\xce")
FAT: Final = (b"\xca\xfe\xba\xbe", b"\xca\xfe\xba\xbf")
AR: Final = b"!<arch>\n"
THIN_AR: Final = b"!<thin>\n"
BIG_OBJECT_CLASS: Final = bytes.fromhex("c7a1bad1eebaa94baf20faf66aa4dcb8")
# What MSVC's /GL writes in place of machine code.
LTCG_CLASS: Final = bytes.fromhex("38feb30ca5d9ab4dac9bd6b6222653c2")

COFF_MACHINES: Final = {
    0x014C: "i386",
    0x8664: "x86_64",
    0xAA64: "aarch64",
    0xA641: "arm64ec",
    0xA64E: "arm64x",
    0x01C0: "arm",
    0x01C2: "thumb",
    0x01C4: "thumb",
    0x0166: "MIPS",
    0x01F0: "PowerPC",
    0x0200: "Itanium",
    0x5064: "riscv64",
    0x6264: "LoongArch",
}

_CORE_DUMP: Final = 4  # the file type in both ELF and Mach-O
_FIRST_JAVA_VERSION: Final = 45  # stands where a fat file has its number of slices


def is_archive(head: bytes) -> bool:
    if head.startswith(FAT):
        return 0 < int.from_bytes(head[4:8], "big") < _FIRST_JAVA_VERSION
    return head.startswith((AR, THIN_AR))


def is_binary(head: bytes) -> bool:
    return container(head) is not None


def container(head: bytes) -> str | None:
    """One of "elf", "mach-o" and "coff", which includes PE."""
    if head.startswith(ELF):
        kind = int.from_bytes(head[16:18], "big" if head[5:6] == b"\x02" else "little")
        return None if kind == _CORE_DUMP else "elf"
    if head.startswith(MACH_O):
        kind = int.from_bytes(head[12:16], "big" if head[0] == 0xFE else "little")
        return None if kind == _CORE_DUMP else "mach-o"
    if head.startswith(b"MZ"):
        signature = int.from_bytes(head[60:64], "little")
        return "coff" if head[signature : signature + 4] == b"PE\0\0" else None
    if head.startswith(b"\0\0\xff\xff"):
        return "coff" if head[12:28] in (BIG_OBJECT_CLASS, LTCG_CLASS) else None
    return "coff" if _is_coff_object(head) else None


def _is_coff_object(head: bytes) -> bool:
    """It has no magic number, so the header and the first section's name must all make sense."""
    if len(head) < 28:
        return False
    machine, sections, _, symbols_at, _, optional_size, _, name = struct.unpack_from("<HHIIIHH8s", head)
    if machine not in COFF_MACHINES or optional_size or not sections or 0 < symbols_at < 20 + 40 * sections:
        return False
    name = name.rstrip(b"\0")
    return bool(name) and all(32 < character < 127 for character in name)
