"""How ARM and Thumb code adds offsets to addresses, and finds its thread's variables."""

from typing import Final

from codegendb.ingest.common.numbers import aligned
from codegendb.ingest.isa.common.offsets import OffsetRules
from codegendb.model.records import Shape

_CONTROL_BLOCK: Final = 8  # bytes, between the thread pointer and the variables
_TPIDRURO: Final = [15, 0, None, 13, 0, 3]  # mrc p15, 0, r0, c13, c0, 3


def _reads_thread_pointer(shape: Shape) -> bool:
    if shape.call is not None:
        return shape.call.callee == "__aeabi_read_tp"
    return shape.opcode == "mrc" and [each.value for each in shape.operands] == _TPIDRURO


OFFSETS: Final = OffsetRules(
    moves={"mov": 0, "movs": 0, "movw": 0},
    inserts={"movt": 16},
    sums={"add": 1, "adds": 1, "addw": 1, "sub": -1, "subs": -1, "subw": -1},
    has_anchors=True,
    thread_hints=("c13", "cr13", "__aeabi_read_tp"),
    reads_thread_pointer=_reads_thread_pointer,
    thread_offset=lambda size, alignment: aligned(_CONTROL_BLOCK, alignment),
)
