"""Finds the functions' exception tables in a Mach-O file's compact unwind information."""

from codegendb.ingest.formats.architecture import ExceptionTable
from codegendb.ingest.formats.image import Image, Section
from codegendb.ingest.formats.macho import spec


def find_exception_tables(image: Image, base: int) -> None:
    """`base` is the address of the header. An object has an entry for each function, and a linker makes an index."""
    if section := image.section_named("__LD,__compact_unwind"):
        for entry in image.structs.entries(spec.CompactUnwindEntry, image.relocated_contents(section)):
            if entry.lsda:
                image.exception_tables[entry.codeStart] = ExceptionTable(entry.lsda)
    elif section := image.section_named("__TEXT,__unwind_info"):
        for each in _lsda_index(image, section):
            image.exception_tables[base + each.functionOffset] = ExceptionTable(base + each.lsdaOffset)


def _lsda_index(image: Image, section: Section) -> list[spec.UnwindInfoLsdaEntry]:
    """The last entry of the first-level index only says where the list ends."""
    structs, data = image.structs, image.contents(section)
    if len(data) < structs.size(spec.UnwindInfoHeader):
        return []
    header = structs.read(spec.UnwindInfoHeader, data, 0, section.name)
    start, size = header.indexSectionOffset, header.indexCount * structs.size(spec.UnwindInfoIndexEntry)
    index = structs.entries(spec.UnwindInfoIndexEntry, data[start : start + size])
    first, last = (index[0].lsdaIndexArraySectionOffset, index[-1].lsdaIndexArraySectionOffset) if index else (0, 0)
    return structs.entries(spec.UnwindInfoLsdaEntry, data[first:last])
