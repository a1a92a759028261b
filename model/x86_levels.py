"""The x86-64 microarchitecture level, v1 to v4, that each extension implies.

An extension that is not here, such as `aes` or `adx`, is in no level and implies none.
"""

from typing import Final

_BY_LEVEL: Final = {
    # `endbr64` is encoded as a no-op, so it runs on every processor.
    1: "base cmov cx8 x87 fxsr mmx sse sse2 clflush cet_ibt",
    2: "cmpxchg16b lahf_sahf popcnt sse3 ssse3 sse4_1 sse4_2",
    3: "avx avx2 bmi1 bmi2 f16c fma lzcnt movbe xsave",
    4: "avx512f avx512bw avx512cd avx512dq avx512vl",
}
# Not part of a level, but found only on processors that have all of it.
_ON_TOP: Final = {
    3: "avx_vnni avx_vnni_int8 avx_vnni_int16 avx_ifma avx_ne_convert vaes vpclmulqdq",
    4: "avx512_bf16 avx512_bitalg avx512_fp16 avx512_ifma avx512_vbmi avx512_vbmi2 avx512_vnni avx512_vp2intersect "
    "avx512_vpopcntdq amx_tile amx_int8 amx_bf16 amx_fp16 amx_complex",
}

LEVELS: Final[dict[str, int]] = {
    name: level for group in (_BY_LEVEL, _ON_TOP) for level, names in group.items() for name in names.split()
}
