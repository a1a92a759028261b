"""Zstandard, with a reader of zip files that knows it, from the standard library or its backport."""

import sys

if sys.version_info >= (3, 14):
    import zipfile

    from compression.zstd import ZstdError, compress, open
else:
    from backports.zstd import ZstdError, compress, open, zipfile

__all__ = ["ZstdError", "compress", "open", "zipfile"]
