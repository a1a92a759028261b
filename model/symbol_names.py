"""The part of a symbol's name that stays the same from build to build."""

import re
from functools import lru_cache
from typing import Final

_RUST_LEGACY_HASH: Final = re.compile(r"17h[0-9a-f]{16}E")
_RUST_CRATE_HASH: Final = re.compile(r"Cs[0-9A-Za-z]{8,11}_")
# Back references count bytes, so they move when a crate's hash is a digit shorter.
_RUST_BACK_REFERENCE: Final = re.compile(r"B[0-9A-Za-z]{1,3}_")
_NUMBERED_SUFFIX: Final = re.compile(r"(?:\.llvm|\.__uniq|\.lto_priv)?\.[0-9]+(?![^.])")


@lru_cache(maxsize=1 << 16)
def stable(name: str) -> str:
    """Drop Rust's hashes, `.llvm.123`, and the numbers of clones and local statics: `f.isra.0` is `f.isra`."""
    if name.startswith(("_ZN", "__ZN")):
        name = _RUST_LEGACY_HASH.sub("E", name)
    elif name.startswith(("_R", "__R")) and _RUST_CRATE_HASH.search(name):
        name = _RUST_BACK_REFERENCE.sub("B_", _RUST_CRATE_HASH.sub("C", name))
    if "." in name and not name.startswith("llvm."):
        return _NUMBERED_SUFFIX.sub("", name) or name
    return name
