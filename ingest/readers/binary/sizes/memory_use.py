"""The flash and RAM that a binary takes, as `ld --print-memory-usage` counts them."""

from bisect import bisect_left
from typing import Final, NamedTuple

from codegendb.ingest.formats.image import VARIABLES, Image
from codegendb.ingest.formats.layout import Region
from codegendb.ingest.formats.section_names import is_run_at_start_or_exit
from codegendb.model.sizes import BSS, DATA, Segment

_USUAL_ALIGNMENT: Final = 16


class _Span(NamedTuple):
    start: int
    end: int
    alignment: int


def memory_use(image: Image, common_bytes: int) -> tuple[int, int]:
    """An object counts its loaded sections and its common symbols, as it would if a linker kept them all."""
    loaded = [each for each in image.layout.regions if each.header.address is not None and each.header.memory_size]
    if not image.is_linked:
        in_ram = [each.header.memory_size for each in loaded if each.header.kind in (DATA, BSS)]
        return sum(each.header.file_size for each in loaded), sum(in_ram) + common_bytes
    # Thread-local zeros have an address, but no room there.
    regions = sorted([each for each in loaded if not (each.is_thread_local and each.header.kind == BSS)], key=_address)
    addresses, segments = [_address(each) for each in regions], image.layout.segments
    is_any_copied = any(each.address != each.load_address and each.file_size for each in segments)
    flash: list[_Span] = []
    ram: list[_Span] = []
    for segment in segments:
        end = segment.address + segment.memory_size
        held = regions[bisect_left(addresses, segment.address) : bisect_left(addresses, end)]
        if not held:
            continue
        first, alignment = _address(held[0]), held[0].alignment
        if segment.file_size > first - segment.address:
            start = segment.load_address + first - segment.address
            flash.append(_Span(start, segment.load_address + segment.file_size, alignment))
        if _is_in_ram(image, segment, held, is_any_copied):
            ram.append(_Span(first, end, alignment))
    is_firmware = image.is_fixed and image.container == "elf" and image.facts.needed == "[]"
    return _total(flash, is_firmware), _total(ram, is_firmware)


def _address(region: Region) -> int:
    return region.header.address or 0


def _is_in_ram(image: Image, segment: Segment, held: list[Region], is_any_copied: bool) -> bool:
    """`.init_array` is marked as writable, and so marks the segment in flash that holds it."""
    if segment.address != segment.load_address:
        return True
    if "w" not in segment.flags or segment.memory_size > segment.file_size:
        return "w" in segment.flags
    sections = [image.section_at(region.start or 0) for region in held]
    has_variables = any(each and each.holds == VARIABLES and not is_run_at_start_or_exit(each) for each in sections)
    return has_variables or not (is_any_copied or "x" in segment.flags)


def _total(spans: list[_Span], counts_gaps: bool) -> int:
    """A linker counts to the last byte of a region of memory, and so counts what aligns one segment after another."""
    total, reached = 0, None
    for start, end, alignment in sorted(spans):
        if reached is not None and (
            start < reached or (counts_gaps and start - reached < max(alignment, _USUAL_ALIGNMENT))
        ):
            start = reached
        reached = max(start, end)
        total += reached - start
    return total
