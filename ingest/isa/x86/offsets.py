"""Where x86 code finds its thread's variables."""

from typing import Final

from codegendb.ingest.common.numbers import aligned
from codegendb.ingest.isa.common.offsets import OffsetRules
from codegendb.model.symbol_names import GOT_SYMBOL

OFFSETS: Final = OffsetRules(
    has_guard_at_thread_pointer=True,
    follows_own_address=lambda shape: shape.opcode == "add" and shape.operands[-1].symbol == GOT_SYMBOL,
    thread_offset=lambda size, alignment: -aligned(size, alignment),  # they end at the thread pointer
)
