"""An ELF file's section headers, or stand-ins for them where a file has been stripped of those too."""

import struct
from typing import Final, NamedTuple

from codegendb.ingest.readers.binary.image import Image, text_at
from codegendb.ingest.readers.job import ReadError

WRITABLE: Final = 1
ALLOCATED: Final = 2
EXECUTABLE: Final = 4

_LOAD, _DYNAMIC, _FRAME_INDEX = 1, 2, 0x6474E550


class Header(NamedTuple):
    name: str
    type: int
    flags: int
    address: int
    offset: int
    size: int
    link: int = 0
    info: int = 0
    alignment: int = 0
    entry_size: int = 0
    position: int = 0  # of the header itself; 0 for a stand-in

    def is_loaded(self) -> bool:
        return bool(self.flags & ALLOCATED) or not self.type


class _Segment(NamedTuple):
    type: int
    flags: int
    offset: int
    address: int
    size: int


def section_headers(image: Image, is_64: bool) -> list[Header]:
    start, size, count, names_in = image.fields("<40xQ10xHHH" if is_64 else "<32xI10xHHH", 0, "the header")
    if start == 0:
        return _from_segments(image, is_64)
    layout = struct.Struct("<IIQQQQIIQQ" if is_64 else "<10I")
    if size != layout.size:
        raise ReadError(f"the file is damaged: its section headers cannot be {size} bytes each")
    try:
        first = image.fields(layout.format, start, "the table of sections")
        count, names_in = count or first[5], first[6] if names_in == 0xFFFF else names_in
        rows = list(layout.iter_unpack(image.whole(start, count * size, "the table of sections")))
    except ReadError as error:
        if not image.is_linked:
            raise
        image.problems.append(error.message)
        return _from_segments(image, is_64)
    if names_in >= len(rows):
        raise ReadError("the file is damaged: its sections have no names")
    names = image.whole(rows[names_in][4], rows[names_in][5], "the names of sections")
    return [Header._make((text_at(names, row[0]), *row[1:], start + index * size)) for index, row in enumerate(rows)]


def _from_segments(image: Image, is_64: bool) -> list[Header]:
    start, size, count = image.fields("<32xQ14xHH" if is_64 else "<28xI10xHH", 0, "the header")
    segments = []
    for index in range(count):
        row = image.fields("<IIQQ8xQ" if is_64 else "<III4xI4xI", start + index * size, "the table of segments")
        segments.append(_Segment(*row) if is_64 else _Segment(row[0], row[4], *row[1:4]))
    loads = [segment for segment in segments if segment.type == _LOAD]
    headers = [Header("", 0, 0, 0, 0, 0)]
    frames = _frames(image, segments)
    for number, load in enumerate(loads):
        flags = ALLOCATED | (EXECUTABLE if load.flags & 1 else 0) | (WRITABLE if load.flags & 2 else 0)
        whole = Header(f"LOAD{number}", 1, flags, load.address, load.offset, load.size)
        if frames is not None and 0 <= frames - load.address < load.size:
            before = frames - load.address
            headers.append(Header(".eh_frame", 1, ALLOCATED, frames, load.offset + before, load.size - before))
            whole = whole._replace(size=before)
        headers.append(whole)
    for segment in segments:
        if segment.type == _DYNAMIC and segment.offset + segment.size <= len(image.data):
            entries = image.whole(segment.offset, segment.size & ~15, "the dynamic table")
            tags = dict(struct.iter_unpack("<QQ" if is_64 else "<II", entries))
            headers += _dynamic_tables(image, tags, loads, len(headers))
    return headers


def _offset(address: int, loads: list[_Segment]) -> int:
    for load in loads:
        if 0 <= address - load.address < load.size:
            return load.offset + address - load.address
    raise ReadError(f"the file is damaged: no segment holds address {address:#x}")


def _frames(image: Image, segments: list[_Segment]) -> int | None:
    for segment in segments:
        if segment.type == _FRAME_INDEX and segment.offset + 8 <= len(image.data):
            encoding, distance = image.fields("<xB2xi", segment.offset, "the index of unwind tables")
            return segment.address + 4 + int(distance) if encoding == 0x1B else None
    return None


def _dynamic_tables(image: Image, tags: dict[int, int], loads: list[_Segment], first: int) -> list[Header]:
    """Symbols end where the next table starts. These headers take no addresses, as their segment has them."""
    strings, symbols = tags.get(5), tags.get(6)
    if strings is None or symbols is None:
        return []
    tables = [tags[tag] for tag in (4, 5, 7, 17, 23, 0x6FFFFEF5, 0x6FFFFFF0, 0x6FFFFFFC, 0x6FFFFFFE) if tag in tags]
    symbols_end = min([address for address in tables if address > symbols], default=symbols)
    headers = [
        Header(".dynstr", 3, 0, 0, _offset(strings, loads), tags.get(10, 0)),
        Header(".dynsym", 11, 0, 0, _offset(symbols, loads), symbols_end - symbols, first),
    ]
    for address_tag, size_tag, kind in ((7, 8, 4), (17, 18, 9), (23, 2, 4 if tags.get(20) == 7 else 9), (36, 35, 19)):
        if tags.get(size_tag) and address_tag in tags:
            offset = _offset(tags[address_tag], loads)
            headers.append(Header(".rel.dyn", kind, 0, 0, offset, tags[size_tag], first + 1))
    return headers
