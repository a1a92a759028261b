"""Machine code in binaries."""

from typing import Final

from codegendb.ingest.isa.common.binary import BinaryRules

BINARY: Final = BinaryRules()
