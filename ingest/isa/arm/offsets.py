"""Where ARM code finds its variables."""

from typing import Final

from codegendb.ingest.common.numbers import aligned
from codegendb.ingest.isa.common.offsets import OffsetRules

_CONTROL_BLOCK: Final = 8  # bytes, between the thread pointer and the variables

OFFSETS: Final = OffsetRules(has_anchors=True, thread_offset=lambda size, alignment: aligned(_CONTROL_BLOCK, alignment))
