"""Settles whose frame a cold part runs in, which shows only once all the code has been read."""

from codegendb.ingest.isa.base import Frame
from codegendb.ingest.machine.addresses.draft import Draft
from codegendb.ingest.readers.binary.contents import Binary
from codegendb.model.records import CALL, Function


class Parts:
    def __init__(self, program: Binary) -> None:
        self._program = program
        self._frames: list[Frame] = []
        self._parts: dict[int, tuple[int, str, Frame]] = {}  # by start: the position, the name, and the frame by itself
        self._owners: dict[int, int] = {}  # by the part's start
        self._called: set[str] = set()

    def note(self, function: Function, draft: Draft) -> None:
        pos = len(self._frames)
        self._frames.append(Frame(function.frame_size, function.frame_is_dynamic))
        if function.parent is not None or self._program.is_part(draft.start):
            self._parts[draft.start] = pos, function.name, draft.decoder.isa.frame(function, draft.decoder.dialect)
            return
        for target in draft.departures.values():
            if (extent := self._program.code_map.extent_at(target.address or 0)) is not None:
                self._owners[extent.start] = pos
        for idx, target in draft.named.items():
            if target.name is not None and ".cold" in target.name and function.shapes[idx].flow == CALL:
                self._called.add(target.name)

    def frames(self) -> dict[int, Frame]:
        """Those that are now known better, by the function's position.

        GCC jumps to a cold part, and counts what that pushes as the owner's. LLVM's are called, and have their own.
        """
        image, found = self._program.image, dict[int, Frame]()
        return_address = 0 if image.isa.target.link_register else image.bits // 8
        for start, (pos, name, own) in self._parts.items():
            owner = self._owners.get(start)
            if owner is None and name in self._called:
                found[pos] = own
            elif owner is not None and own.size is not None:
                before = found.get(owner, self._frames[owner])
                if before.size is not None:
                    found[owner] = Frame(before.size + own.size - return_address, before.is_dynamic or own.is_dynamic)
        return found
