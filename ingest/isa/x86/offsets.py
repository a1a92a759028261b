"""How x86 code adds offsets to addresses, and finds its thread's variables."""

from typing import Final

from codegendb.ingest.common.numbers import aligned
from codegendb.ingest.isa.common.offsets import OffsetRules
from codegendb.model.symbol_names import GOT_SYMBOL

OFFSETS: Final = OffsetRules(
    moves={"mov": 0},
    sums={"add": 1, "sub": -1, "lea": 1},
    thread_hints=("fs:", "gs:"),
    thread_segments=("fs", "gs"),
    follows_own_address=lambda shape: shape.opcode == "add" and GOT_SYMBOL in shape.text,
    thread_offset=lambda size, alignment: -aligned(size, alignment),  # they end at the thread pointer
)
