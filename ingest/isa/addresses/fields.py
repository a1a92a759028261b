"""Where in a function's bytes its addresses are held, so that they can be read or blanked without a disassembler."""

from typing import Final

from codegendb.ingest.common.numbers import wrapped

# What an address is counted from.
FROM_ZERO: Final = 0
FROM_PLACE: Final = 1  # a place in the function
FROM_PAGE: Final = 2  # the start of that place's page

_PAGE_MASK: Final = ~0xFFF

# A run of bits in a little-endian word: the word's offset in the function, the first bit, the number of bits, how far
# they are shifted left, and whether they are signed.
Bits = tuple[int, int, int, int, bool]
# What the address is counted from, the offset of that place, and the runs that are added to it.
Field = tuple[int, int, tuple[Bits, ...]]


def held_address(field: Field, code: bytes, start: int) -> int:
    """`code` is the function's, which lies at `start`."""
    origin, place, runs = field
    address = 0 if origin == FROM_ZERO else start + place if origin == FROM_PLACE else (start + place) & _PAGE_MASK
    for offset, first, count, shift, is_signed in runs:
        value = _word(code, offset, first + count) >> first & (1 << count) - 1
        address += (wrapped(value, count) if is_signed else value) << shift
    return address


def blanked(code: bytes, fields: list[Field]) -> bytes:
    if not fields:
        return code
    rest = bytearray(code)
    for _, _, runs in fields:
        for offset, first, count, _, _ in runs:
            mask = (1 << count) - 1 << first
            while mask:
                rest[offset] = rest[offset] & ~mask & 0xFF
                offset, mask = offset + 1, mask >> 8
    return bytes(rest)


def _word(code: bytes, offset: int, bits: int) -> int:
    word = 0
    for position in range((bits + 7) // 8):
        word |= code[offset + position] << 8 * position
    return word
