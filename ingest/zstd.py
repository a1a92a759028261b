"""Zstandard files, from the standard library or its backport."""

import sys

if sys.version_info >= (3, 14):
    from compression.zstd import open as open
else:
    from backports.zstd import open as open
