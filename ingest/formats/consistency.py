"""Checks a binary's tables against each other, so that damage to one of them cannot lose code in silence."""

from codegendb.ingest.formats.image import CODE, DATA, FUNCTION, LABEL, STUBS, Image, Name
from codegendb.ingest.limits import MEMORY_BYTES


def check(image: Image) -> None:
    """Adds to the image's problems and warnings."""
    functions: list[str] = []
    variables: list[str] = []
    misplaced: list[str] = []
    trusts_sizes = not (image.is_linked and image.isa.binary.linker_shortens_code)
    for name in image.names:
        section = name.section
        if section is None or (name.kind in (LABEL, DATA) and not name.size):  # linkers put such marks anywhere
            continue
        size = name.size or 0
        if name.address + size > section.end and (not trusts_sizes or _is_in_cfi_table(image, name)):
            size = min(size, 1)
        if not section.address <= name.address <= section.end - size:
            (functions if section.holds == CODE and name.kind != DATA else variables).append(name.name)
        elif name.kind not in (LABEL, DATA) and section.holds not in (CODE, STUBS) and section.offset is not None:
            misplaced.append(name.name)
    # A linker may leave the entries of code that it discards, at address 0. Those with no end may only mark one.
    unwound = [
        f"{entry.start:#x}"
        for entry in image.unwound
        if 0 < entry.start < (entry.end or 0)
        and not (image.section_at(entry.start) and image.section_at((entry.end or 0) - 1))
    ]
    relocated = [
        section.name
        for section in image.sections
        if section.relocations and not section.address <= section.relocations[-1].address < section.end
    ]
    for messages, found, message in (
        (image.problems, functions, "the file is damaged: a function lies outside its section"),
        (image.problems, unwound, "the file is damaged: its unwind table has a function outside any section"),
        (image.problems, relocated, "the file is damaged: a relocation lies outside its section"),
        (image.warnings, variables, "a symbol's data lies outside its section"),
        (image.warnings, misplaced, "a function was not read, as its section is not marked as code"),
    ):
        if found:
            messages.append(f"{message}: {found[0]}" + (f" and {len(found) - 1} more" if len(found) > 1 else ""))


def _is_in_cfi_table(image: Image, name: Name) -> bool:
    entry = image.isa.binary.cfi_table_entry
    return name.kind == FUNCTION and entry is not None and entry.match(image.stored(name.address, 16)) is not None


def drop_impossible_sizes(image: Image) -> None:
    layout = image.layout
    placements = [
        each
        for each in layout.placements
        if max(each.header.file_offset or 0, each.header.file_size, each.header.memory_size) < MEMORY_BYTES
    ]
    segments = [
        each for each in layout.segments if max(each.file_offset, each.file_size, each.memory_size) < MEMORY_BYTES
    ]
    names = [each for each in image.names if (each.size or 0) < MEMORY_BYTES]
    if (len(placements), len(segments), len(names)) != (len(layout.placements), len(layout.segments), len(image.names)):
        image.problems.append("the file is damaged: it gives sizes that no memory could hold, which are left out")
        layout.placements, layout.segments, image.names = placements, segments, names
