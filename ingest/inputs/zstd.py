"""Zstandard, from the standard library or its backport."""

import sys

if sys.version_info >= (3, 14):
    from compression.zstd import ZstdError, compress, open
else:
    from backports.zstd import ZstdError, compress, open

__all__ = ["ZstdError", "compress", "open"]
