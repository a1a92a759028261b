"""Settles whose frame a cold part runs in, which shows only once all the code has been read."""

from typing import NamedTuple

from codegendb.ingest.analysis.frames import measure_frame
from codegendb.ingest.formats.image import Image
from codegendb.ingest.isa.addresses.disassembly import Disassembly
from codegendb.ingest.isa.base import Frame
from codegendb.model.records import CALL, Function


class PartNote(NamedTuple):
    start: int
    name: str
    is_part: bool
    frame: Frame  # of a part, by itself
    entered: list[int]  # the starts of the parts that it jumps to
    called: list[str]  # the names of those that it calls


def part_note(function: Function, disassembly: Disassembly) -> PartNote:
    program = disassembly.program
    if function.parent is not None or program.is_part(disassembly.start):
        own = measure_frame(function, disassembly.decoder.semantics)
        return PartNote(disassembly.start, function.name, True, own, [], [])
    starts = [program.function_start(target.address or 0) for target in disassembly.departures.values()]
    callees = [shape.call.callee for shape in function.shapes if shape.call is not None and shape.flow == CALL]
    called = [name for name in callees if name is not None and ".cold" in name]
    frame = Frame(function.frame_size, function.frame_is_dynamic)
    return PartNote(
        disassembly.start, function.name, False, frame, [each for each in starts if each is not None], called
    )


def settled_frames(image: Image, notes: list[PartNote]) -> dict[int, Frame]:
    """Those that are now known better, by the function's position.

    GCC jumps to a cold part, and counts what that pushes as the owner's. LLVM's are called, and have their own.
    """
    owners = {start: pos for pos, note in enumerate(notes) for start in note.entered}
    called = {name for note in notes for name in note.called}
    return_address = 0 if image.isa.target.link_register else image.bits // 8
    found: dict[int, Frame] = {}
    for pos, note in enumerate(notes):
        owner, own = owners.get(note.start), note.frame
        if note.is_part and owner is None and note.name in called:
            found[pos] = own
        elif note.is_part and owner is not None and own.size is not None:
            before = found.get(owner, notes[owner].frame)
            if before.size is not None:
                found[owner] = Frame(before.size + own.size - return_address, before.is_dynamic or own.is_dynamic)
    return found
