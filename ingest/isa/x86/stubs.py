"""The few instructions by which linkers send a call through a slot of the GOT or of an import table."""

import re
from typing import Final

from codegendb.ingest.formats.image import Image

_STUB: Final = re.compile(
    rb"""(?:\xf3\x0f\x1e[\xfa\xfb])?                  # endbr64 or endbr32
    (?: (?:(?:\x41\xbb|\xb9)....)?                    # mold: mov $index, %r11d or %ecx
        \xf2?\xff(?:\x25|(?P<ebx>\xa3))(?=....)       # bnd jmp *slot(%rip), *slot or *slot@GOT(%ebx)
      | (?:\x4c\x8b\x1d | \x50(?:\xa1|(?P<also_ebx>\x8b\x83)))  # retpoline: mov slot(%rip), %r11, or push and load %eax
        (?=....(?:\xe8....)?\xe9)                     # call thunk; jmp
    )""",
    re.DOTALL | re.VERBOSE,
)
_LONGEST: Final = 24  # bytes of any of those


def slot_of(image: Image, address: int) -> int | None:
    found = _STUB.match(image.stored(address, _LONGEST))
    if found is None:
        return None
    field = address + found.end()
    displacement = image.word(field, 4, is_signed=True)
    if image.bits == 64:
        return field + 4 + displacement
    return (displacement + (image.anchor or 0 if found["ebx"] or found["also_ebx"] else 0)) % (1 << 32)
