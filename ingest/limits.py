"""Bounds on input, set above what real builds bring. Past one, a file is refused with a diagnostic."""

from typing import Final

LINE_BYTES: Final = 256 << 20
NESTING: Final = 200
DECOMPRESSED_BYTES: Final = 16 << 30
DIAGNOSTICS: Final = 100  # stored for one file; the rest are counted
VALUE_CHARACTERS: Final = 4096  # of a symbol's value or a directive's arguments
