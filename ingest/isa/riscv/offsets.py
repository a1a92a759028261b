"""Where RISC-V code finds its variables."""

from typing import Final

from codegendb.ingest.isa.common.offsets import OffsetRules

OFFSETS: Final = OffsetRules(has_anchors=True, module_bias=0x800)  # TLS_DTV_OFFSET
