"""Zstandard, from the standard library or its backport."""

import sys

if sys.version_info >= (3, 14):
    from compression.zstd import compress, open
else:
    from backports.zstd import compress, open

__all__ = ["compress", "open"]
