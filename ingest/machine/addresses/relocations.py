"""What each type of relocation does, and how an assembler writes it."""

from functools import cache
from typing import Final, NamedTuple

# How a field is computed from its symbol.
ABSOLUTE: Final = "absolute"
RELATIVE: Final = "relative"
ADD: Final = "add"
SUBTRACT: Final = "subtract"
MARKER: Final = "marker"  # a note to the linker that changes no field
SLOT_OF: Final = "slot"  # fills a GOT slot, whatever the slot holds beforehand


class Kind(NamedTuple):
    mode: str = ABSOLUTE
    width: int = 0  # bytes of a whole field; 0 for some bits of an instruction
    specifier: str = ""  # "@GOTPCREL", ":lo12:" or "%hi"
    bias: int = 0  # added to the addend, for formats that count from the end of the field


# A row is a type's number, its name less the prefix, a letter for its mode, its width, a specifier and a bias.
_MODES: Final = {"a": ABSOLUTE, "r": RELATIVE, "+": ADD, "-": SUBTRACT, "m": MARKER, "s": SLOT_OF}
_TABLES: Final = {
    "R_X86_64_": """0 NONE m, 1 64 a 8, 2 PC32 r 4, 3 GOT32 a 4 @GOT, 4 PLT32 r 4, 5 COPY m, 6 GLOB_DAT s 8,
        7 JUMP_SLOT s 8, 8 RELATIVE a 8, 9 GOTPCREL r 4 @GOTPCREL, 10 32 a 4, 11 32S a 4, 12 16 a 2, 13 PC16 r 2,
        14 8 a 1, 15 PC8 r 1, 16 DTPMOD64 s 8 @TLSLD, 17 DTPOFF64 a 8 @DTPOFF, 18 TPOFF64 s 8,
        19 TLSGD r 4 @TLSGD, 20 TLSLD r 4 @TLSLD, 21 DTPOFF32 a 4 @DTPOFF, 22 GOTTPOFF r 4 @GOTTPOFF,
        23 TPOFF32 a 4 @TPOFF, 24 PC64 r 8,
        25 GOTOFF64 a 8 @GOTOFF, 26 GOTPC32 r 4, 27 GOT64 a 8 @GOT, 28 GOTPCREL64 r 8 @GOTPCREL, 29 GOTPC64 r 8,
        31 PLTOFF64 a 8 @PLTOFF, 32 SIZE32 a 4 @SIZE, 33 SIZE64 a 8 @SIZE, 34 GOTPC32_TLSDESC r 4 @TLSDESC,
        35 TLSDESC_CALL m, 36 TLSDESC s 8, 37 IRELATIVE a 8, 41 GOTPCRELX r 4 @GOTPCREL,
        42 REX_GOTPCRELX r 4 @GOTPCREL, 43 CODE_4_GOTPCRELX r 4 @GOTPCREL, 44 CODE_4_GOTTPOFF r 4 @GOTTPOFF,
        45 CODE_4_GOTPC32_TLSDESC r 4 @TLSDESC, 50 CODE_6_GOTTPOFF r 4 @GOTTPOFF""",
    "R_386_": """0 NONE m, 1 32 a 4, 2 PC32 r 4, 3 GOT32 a 4 @GOT, 4 PLT32 r 4, 5 COPY m, 6 GLOB_DAT s 4,
        7 JUMP_SLOT s 4, 8 RELATIVE a 4, 9 GOTOFF a 4 @GOTOFF, 10 GOTPC r 4, 14 TLS_TPOFF s 4, 15 TLS_IE a 4 @INDNTPOFF,
        16 TLS_GOTIE a 4 @GOTNTPOFF, 17 TLS_LE a 4 @NTPOFF, 18 TLS_GD a 4 @TLSGD, 19 TLS_LDM a 4 @TLSLDM, 20 16 a 2,
        21 PC16 r 2, 22 8 a 1, 23 PC8 r 1, 32 TLS_LDO_32 a 4 @DTPOFF, 35 TLS_DTPMOD32 s 4, 36 TLS_DTPOFF32 s 4,
        39 TLS_GOTDESC a 4 @TLSDESC, 40 TLS_DESC_CALL m, 41 TLS_DESC s 4, 42 IRELATIVE a 4, 43 GOT32X a 4 @GOT""",
    "R_AARCH64_": """0 NONE m, 257 ABS64 a 8, 258 ABS32 a 4, 259 ABS16 a 2, 260 PREL64 r 8, 261 PREL32 r 4,
        262 PREL16 r 2, 263 MOVW_UABS_G0 a 0 :abs_g0:, 264 MOVW_UABS_G0_NC a 0 :abs_g0_nc:,
        265 MOVW_UABS_G1 a 0 :abs_g1:, 266 MOVW_UABS_G1_NC a 0 :abs_g1_nc:, 267 MOVW_UABS_G2 a 0 :abs_g2:,
        268 MOVW_UABS_G2_NC a 0 :abs_g2_nc:, 269 MOVW_UABS_G3 a 0 :abs_g3:, 273 LD_PREL_LO19 r, 274 ADR_PREL_LO21 r,
        275 ADR_PREL_PG_HI21 r, 276 ADR_PREL_PG_HI21_NC r, 277 ADD_ABS_LO12_NC a 0 :lo12:,
        278 LDST8_ABS_LO12_NC a 0 :lo12:, 279 TSTBR14 r, 280 CONDBR19 r, 282 JUMP26 r, 283 CALL26 r,
        284 LDST16_ABS_LO12_NC a 0 :lo12:, 285 LDST32_ABS_LO12_NC a 0 :lo12:, 286 LDST64_ABS_LO12_NC a 0 :lo12:,
        299 LDST128_ABS_LO12_NC a 0 :lo12:, 309 GOT_LD_PREL19 r 0 :got:, 311 ADR_GOT_PAGE r 0 :got:,
        312 LD64_GOT_LO12_NC a 0 :got_lo12:, 313 LD64_GOTPAGE_LO15 a 0 :gotpage_lo15:, 314 PLT32 r 4,
        315 GOTPCREL32 r 4, 513 TLSGD_ADR_PAGE21 r 0 :tlsgd:, 514 TLSGD_ADD_LO12_NC a 0 :tlsgd_lo12:,
        528 TLSLD_ADD_DTPREL_HI12 a 0 :dtprel_hi12:, 530 TLSLD_ADD_DTPREL_LO12_NC a 0 :dtprel_lo12_nc:,
        541 TLSIE_ADR_GOTTPREL_PAGE21 r 0 :gottprel:, 542 TLSIE_LD64_GOTTPREL_LO12_NC a 0 :gottprel_lo12:,
        549 TLSLE_ADD_TPREL_HI12 a 0 :tprel_hi12:, 550 TLSLE_ADD_TPREL_LO12 a 0 :tprel_lo12:,
        551 TLSLE_ADD_TPREL_LO12_NC a 0 :tprel_lo12_nc:, 562 TLSDESC_ADR_PAGE21 r 0 :tlsdesc:,
        563 TLSDESC_LD64_LO12 a 0 :tlsdesc_lo12:, 564 TLSDESC_ADD_LO12 a 0 :tlsdesc_lo12:, 569 TLSDESC_CALL m,
        1024 COPY m, 1025 GLOB_DAT s 8, 1026 JUMP_SLOT s 8, 1027 RELATIVE a 8, 1028 TLS_DTPMOD64 s 8,
        1029 TLS_DTPREL64 s 8, 1030 TLS_TPREL64 s 8, 1031 TLSDESC s 8, 1032 IRELATIVE a 8""",
    "R_ARM_": """0 NONE m, 1 PC24 r, 2 ABS32 a 4, 3 REL32 r 4, 5 ABS16 a 2, 8 ABS8 a 1, 10 THM_CALL r, 13 TLS_DESC s 4,
        17 TLS_DTPMOD32 s 4, 18 TLS_DTPOFF32 s 4, 19 TLS_TPOFF32 s 4, 20 COPY m, 21 GLOB_DAT s 4, 22 JUMP_SLOT s 4,
        23 RELATIVE a 4, 24 GOTOFF32 a 4, 25 BASE_PREL r 4, 26 GOT_BREL a 4 @GOT, 27 PLT32 r, 28 CALL r, 29 JUMP24 r,
        30 THM_JUMP24 r, 38 TARGET1 a 4, 40 V4BX m, 41 TARGET2 r 4, 42 PREL31 r 4, 43 MOVW_ABS_NC a 0 :lower16:,
        44 MOVT_ABS a 0 :upper16:, 45 MOVW_PREL_NC r 0 :lower16:, 46 MOVT_PREL r 0 :upper16:,
        47 THM_MOVW_ABS_NC a 0 :lower16:, 48 THM_MOVT_ABS a 0 :upper16:, 49 THM_MOVW_PREL_NC r 0 :lower16:,
        50 THM_MOVT_PREL r 0 :upper16:, 51 THM_JUMP19 r, 90 TLS_GOTDESC r 4 @TLSDESC, 91 TLS_CALL r,
        93 THM_TLS_CALL r, 96 GOT_PREL r 4 @GOT, 102 THM_JUMP11 r, 103 THM_JUMP8 r, 104 TLS_GD32 r 4 @TLSGD,
        105 TLS_LDM32 r 4 @TLSLDM, 106 TLS_LDO32 a 4 @TLSLDO, 107 TLS_IE32 r 4 @GOTTPOFF, 108 TLS_LE32 a 4 @TPOFF,
        160 IRELATIVE a 4""",
    # The low half of a pc-relative pair names only the high half, which following the register finds as well.
    "R_RISCV_": """0 NONE m, 1 32 a 4, 2 64 a 8, 3 RELATIVE a 8, 4 COPY m, 5 JUMP_SLOT s 8, 6 TLS_DTPMOD32 s 4,
        7 TLS_DTPMOD64 s 8, 8 TLS_DTPREL32 s 4, 9 TLS_DTPREL64 s 8, 10 TLS_TPREL32 s 4, 11 TLS_TPREL64 s 8,
        12 TLSDESC s 8, 16 BRANCH r, 17 JAL r, 18 CALL r 0 %pcrel_hi, 19 CALL_PLT r 0 %pcrel_hi,
        20 GOT_HI20 r 0 %got_pcrel_hi, 21 TLS_GOT_HI20 r 0 %tls_ie_pcrel_hi, 22 TLS_GD_HI20 r 0 %tls_gd_pcrel_hi,
        23 PCREL_HI20 r 0 %pcrel_hi, 24 PCREL_LO12_I m, 25 PCREL_LO12_S m, 26 HI20 a 0 %hi, 27 LO12_I a 0 %lo,
        28 LO12_S a 0 %lo, 29 TPREL_HI20 a 0 %tprel_hi, 30 TPREL_LO12_I a 0 %tprel_lo, 31 TPREL_LO12_S a 0 %tprel_lo,
        32 TPREL_ADD m, 33 ADD8 + 1, 34 ADD16 + 2, 35 ADD32 + 4, 36 ADD64 + 8, 37 SUB8 - 1, 38 SUB16 - 2, 39 SUB32 - 4,
        40 SUB64 - 8, 41 GOT32_PCREL r 4, 43 ALIGN m, 44 RVC_BRANCH r, 45 RVC_JUMP r, 46 RVC_LUI a 0 %hi, 51 RELAX m,
        52 SUB6 m, 53 SET6 m, 54 SET8 a 1, 55 SET16 a 2, 56 SET32 a 4, 57 32_PCREL r 4, 58 IRELATIVE a 8,
        59 PLT32 r 4, 60 SET_ULEB128 m, 61 SUB_ULEB128 m, 62 TLSDESC_HI20 r 0 %tlsdesc_hi, 63 TLSDESC_LOAD_LO12 m,
        64 TLSDESC_ADD_LO12 m, 65 TLSDESC_CALL m, 191 VENDOR m""",
    "X86_64_RELOC_": """0 UNSIGNED a 8, 1 SIGNED r 4 - -4, 2 BRANCH r 4 - -4, 3 GOT_LOAD r 4 @GOTPCREL -4,
        4 GOT r 4 @GOTPCREL -4, 5 SUBTRACTOR - 8, 6 SIGNED_1 r 4 - -4, 7 SIGNED_2 r 4 - -4, 8 SIGNED_4 r 4 - -4,
        9 TLV r 4 @TLVP -4""",
    "ARM64_RELOC_": """0 UNSIGNED a 8, 1 SUBTRACTOR - 8, 2 BRANCH26 r, 3 PAGE21 r 0 @PAGE, 4 PAGEOFF12 a 0 @PAGEOFF,
        5 GOT_LOAD_PAGE21 r 0 @GOTPAGE, 6 GOT_LOAD_PAGEOFF12 a 0 @GOTPAGEOFF, 7 POINTER_TO_GOT r 4,
        8 TLVP_LOAD_PAGE21 r 0 @TLVPPAGE, 9 TLVP_LOAD_PAGEOFF12 a 0 @TLVPPAGEOFF, 10 ADDEND m,
        11 AUTHENTICATED_POINTER s 8""",
    "GENERIC_RELOC_": "0 VANILLA a 4, 1 PAIR m, 2 SECTDIFF m, 4 LOCAL_SECTDIFF m, 5 TLV a 4 @TLVP",
    "IMAGE_REL_AMD64_": """0 ABSOLUTE m, 1 ADDR64 a 8, 2 ADDR32 a 4, 3 ADDR32NB a 4 @IMGREL, 4 REL32 r 4 - -4,
        5 REL32_1 r 4 - -5, 6 REL32_2 r 4 - -6, 7 REL32_3 r 4 - -7, 8 REL32_4 r 4 - -8, 9 REL32_5 r 4 - -9,
        10 SECTION m, 11 SECREL a 4 @SECREL32""",
    "IMAGE_REL_I386_": """0 ABSOLUTE m, 6 DIR32 a 4, 7 DIR32NB a 4 @IMGREL, 10 SECTION m, 11 SECREL a 4 @SECREL32,
        20 REL32 r 4 - -4""",
    "IMAGE_REL_ARM64_": """0 ABSOLUTE m, 1 ADDR32 a 4, 2 ADDR32NB a 4, 3 BRANCH26 r, 4 PAGEBASE_REL21 r, 5 REL21 r,
        6 PAGEOFFSET_12A a 0 :lo12:, 7 PAGEOFFSET_12L a 0 :lo12:, 8 SECREL a 4, 9 SECREL_LOW12A a 0 :secrel_lo12:,
        10 SECREL_HIGH12A a 0 :secrel_hi12:, 11 SECREL_LOW12L a 0 :secrel_lo12:, 13 SECTION m, 14 ADDR64 a 8,
        15 BRANCH19 r, 16 BRANCH14 r, 17 REL32 r 4 - -4""",
    "IMAGE_REL_ARM_": """0 ABSOLUTE m, 1 ADDR32 a 4, 2 ADDR32NB a 4, 3 BRANCH24 r, 10 REL32 r 4 - -4, 14 SECTION m,
        15 SECREL a 4, 17 MOV32T a 0 :lower16:, 18 BRANCH20T r, 20 BRANCH24T r, 21 BLX23T r""",
}

UNKNOWN: Final = Kind()


@cache
def by_number(prefix: str) -> dict[int, Kind]:
    return {number: kind for number, _, kind in _rows(prefix)}


@cache
def _by_name() -> dict[str, Kind]:
    return {prefix + name: kind for prefix in _TABLES for _, name, kind in _rows(prefix)}


def named(name: str) -> Kind:
    return _by_name().get(name, UNKNOWN)


def _rows(prefix: str) -> list[tuple[int, str, Kind]]:
    rows = []
    for row in _TABLES[prefix].split(","):
        fields = row.split()
        number, name, mode, width, specifier, bias = fields + ["0", "-", "0"][len(fields) - 3 :]
        rows.append((int(number), name, Kind(_MODES[mode], int(width), specifier.strip("-"), int(bias))))
    return rows
