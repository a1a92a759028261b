"""How RISC-V code adds offsets to addresses, and finds its thread's variables."""

from typing import Final

from codegendb.ingest.isa.common.offsets import OffsetRules

OFFSETS: Final = OffsetRules(
    moves={"mv": 0, "li": 0, "lui": 12},
    sums={"add": 1, "addi": 1, "addiw": 1, "sub": -1},
    scaled_sums=("sh1add", "sh2add", "sh3add", "add.uw", "sh1add.uw", "sh2add.uw", "sh3add.uw"),
    has_anchors=True,
    thread_hints=("tp",),
    thread_register="tp",
    module_bias=0x800,  # TLS_DTV_OFFSET
)
