"""How AArch64 code adds offsets to addresses, and finds its thread's variables."""

from typing import Final

from codegendb.ingest.common.numbers import aligned
from codegendb.ingest.isa.common.offsets import OffsetRules

_CONTROL_BLOCK: Final = 16  # bytes, between the thread pointer and the variables

OFFSETS: Final = OffsetRules(
    moves={"mov": 0},
    inserts={"movk": 0},
    sums={"add": 1, "sub": -1},
    has_anchors=True,
    thread_hints=("tpidr", "TPIDR"),
    reads_thread_pointer=lambda shape: shape.opcode == "mrs" and shape.operands[-1].register == "tpidr_el0",
    thread_offset=lambda size, alignment: aligned(_CONTROL_BLOCK, alignment),
)
