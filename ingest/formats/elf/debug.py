"""An ELF file's DWARF sections, decompressed and relocated."""

import io
import re
import zlib
from functools import partial
from typing import Final

from codegendb.ingest.common.errors import ReadError
from codegendb.ingest.formats.elf import spec
from codegendb.ingest.formats.elf.headers import Headers
from codegendb.ingest.formats.elf.relocations import Relocations
from codegendb.ingest.limits import DECOMPRESSED_BYTES

_NAME: Final = re.compile(r"\.z?debug_(\w+(?:\.dwo)?)")  # .zdebug_line_str
_GNU_HEADER_BYTES: Final = 12  # "ZLIB" and the size
_BLOCK_BYTES: Final = 1 << 22


def find_debug_sections(headers: Headers, relocations: Relocations) -> None:
    for index, name in enumerate(headers.names):
        # Those in groups hold types or macros.
        is_wanted = headers.is_stored(index) and not headers.rows[index].sh_flags & spec.SHF_GROUP
        if is_wanted and (found := _NAME.fullmatch(name)):
            headers.image.debug.setdefault(found[1], partial(_contents, headers, relocations, index))


def _contents(headers: Headers, relocations: Relocations, index: int) -> bytes:
    image, data = headers.image, headers.contents(index)
    if headers.rows[index].sh_flags & spec.SHF_COMPRESSED:
        ch_type = image.structs.read(spec.Chdr, data, 0, "a compressed section").ch_type
        data = _decompressed(data[3 * image.pointer_bytes :], ch_type)
    elif data.startswith(b"ZLIB") and headers.names[index].startswith(".z"):
        data = _decompressed(data[_GNU_HEADER_BYTES:], spec.ELFCOMPRESS_ZLIB)
    return image.relocated(data, 0, relocations.of_section(index, 0))


def _decompressed(data: bytes, ch_type: int) -> bytes:
    if ch_type == spec.ELFCOMPRESS_ZSTD:
        from codegendb.ingest.common import zstd

        try:
            with zstd.open(io.BytesIO(data)) as stream:
                result = bytearray()
                while len(result) < DECOMPRESSED_BYTES and (block := stream.read(_BLOCK_BYTES)):
                    result += block
                return bytes(result)
        except (zstd.ZstdError, EOFError) as error:
            raise ReadError(f"a compressed section is damaged: {error}") from None
    try:
        return zlib.decompressobj().decompress(data, DECOMPRESSED_BYTES)
    except zlib.error as error:
        raise ReadError(f"a compressed section is damaged: {error}") from None
