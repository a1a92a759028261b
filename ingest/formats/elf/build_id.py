"""An ELF file's build id."""

import mmap
from typing import Final

from codegendb.ingest.formats.elf import spec
from codegendb.ingest.formats.structs import Structs

# A linker puts the build id among the first few. These bound the search in a damaged file.
_MOST_NOTE_TABLES: Final = 64
_LARGEST_NOTE_TABLE: Final = 1 << 16


def build_id(structs: Structs, data: mmap.mmap, notes: list[tuple[int, int, int]]) -> str | None:
    """`notes` are the offsets, sizes and alignments of their tables."""
    header_size = structs.size(spec.Nhdr)
    for offset, size, alignment in notes[:_MOST_NOTE_TABLES]:
        table, at, step = data[offset : offset + min(size, _LARGEST_NOTE_TABLE)], 0, 8 if alignment == 8 else 4
        while at + header_size <= len(table):
            note = structs.read(spec.Nhdr, table, at, "a note")
            name = table[at + header_size : at + header_size + note.n_namesz]
            at += header_size + note.n_namesz
            at += -at % step
            if note.n_type == spec.NT_GNU_BUILD_ID and name == b"GNU\0":
                return table[at : at + note.n_descsz].hex()
            at += note.n_descsz
            at += -at % step
    return None
