"""The relocation types, in the notation of `formats/relocations.py`."""

from typing import Final

RELOCATIONS: Final = {
    # The low half of a pc-relative pair names only the high half, which following the register finds as well.
    "R_RISCV_": """0 NONE m, 1 32 a 4, 2 64 a 8, 3 RELATIVE a 8, 4 COPY m, 5 JUMP_SLOT s 8, 6 TLS_DTPMOD32 s 4 @TLSLD,
        7 TLS_DTPMOD64 s 8 @TLSLD, 8 TLS_DTPREL32 s 4, 9 TLS_DTPREL64 s 8, 10 TLS_TPREL32 s 4 @TPOFF,
        11 TLS_TPREL64 s 8 @TPOFF,
        12 TLSDESC s 8 @TLSDESC, 16 BRANCH r, 17 JAL r, 18 CALL r 0 %pcrel_hi, 19 CALL_PLT r 0 %pcrel_hi,
        20 GOT_HI20 r 0 %got_pcrel_hi, 21 TLS_GOT_HI20 r 0 %tls_ie_pcrel_hi, 22 TLS_GD_HI20 r 0 %tls_gd_pcrel_hi,
        23 PCREL_HI20 r 0 %pcrel_hi, 24 PCREL_LO12_I m, 25 PCREL_LO12_S m, 26 HI20 a 0 %hi, 27 LO12_I a 0 %lo,
        28 LO12_S a 0 %lo, 29 TPREL_HI20 a 0 %tprel_hi, 30 TPREL_LO12_I a 0 %tprel_lo, 31 TPREL_LO12_S a 0 %tprel_lo,
        32 TPREL_ADD m, 33 ADD8 + 1, 34 ADD16 + 2, 35 ADD32 + 4, 36 ADD64 + 8, 37 SUB8 - 1, 38 SUB16 - 2, 39 SUB32 - 4,
        40 SUB64 - 8, 41 GOT32_PCREL r 4, 43 ALIGN m, 44 RVC_BRANCH r, 45 RVC_JUMP r, 46 RVC_LUI a 0 %hi, 51 RELAX m,
        52 SUB6 m, 53 SET6 m, 54 SET8 a 1, 55 SET16 a 2, 56 SET32 a 4, 57 32_PCREL r 4, 58 IRELATIVE a 8,
        59 PLT32 r 4, 60 SET_ULEB128 m, 61 SUB_ULEB128 m, 62 TLSDESC_HI20 r 0 %tlsdesc_hi, 63 TLSDESC_LOAD_LO12 m,
        64 TLSDESC_ADD_LO12 m, 65 TLSDESC_CALL m, 191 VENDOR m""",
}
