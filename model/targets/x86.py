"""The x86-64 microarchitecture level, v1 to v4, that each extension implies.

An extension that is not here, such as `aes` or `avx512_vnni`, is in no level: even v4 does not promise it.
"""

from typing import Final

_BY_LEVEL: Final = {
    # `endbr64` is encoded as a no-op, so it runs on every processor.
    1: "base cmov cx8 x87 fxsr mmx sse sse2 clflush cet_ibt",
    2: "cmpxchg16b lahf_sahf popcnt sse3 ssse3 sse4_1 sse4_2",
    3: "avx avx2 bmi1 bmi2 f16c fma lzcnt movbe xsave",
    4: "avx512f avx512bw avx512cd avx512dq avx512vl",
}

LEVELS: Final[dict[str, int]] = {name: level for level, names in _BY_LEVEL.items() for name in names.split()}
