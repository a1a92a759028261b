"""The relocation types, in the notation of `machine/addresses/relocations.py`."""

from typing import Final

RELOCATIONS: Final = {
    "R_ARM_": """0 NONE m, 1 PC24 r, 2 ABS32 a 4, 3 REL32 r 4, 4 LDR_PC_G0 r, 5 ABS16 a 2, 8 ABS8 a 1,
        9 SBREL32 a 4 @SBREL, 10 THM_CALL r, 11 THM_PC8 r, 13 TLS_DESC s 4, 17 TLS_DTPMOD32 s 4, 18 TLS_DTPOFF32 s 4,
        19 TLS_TPOFF32 s 4, 20 COPY m, 21 GLOB_DAT s 4, 22 JUMP_SLOT s 4, 23 RELATIVE a 4, 24 GOTOFF32 a 4,
        25 BASE_PREL r 4, 26 GOT_BREL a 4 @GOT, 27 PLT32 r, 28 CALL r, 29 JUMP24 r, 30 THM_JUMP24 r, 38 TARGET1 a 4,
        40 V4BX m, 41 TARGET2 r 4, 42 PREL31 r 4, 43 MOVW_ABS_NC a 0 :lower16:, 44 MOVT_ABS a 0 :upper16:,
        45 MOVW_PREL_NC r 0 :lower16:, 46 MOVT_PREL r 0 :upper16:, 47 THM_MOVW_ABS_NC a 0 :lower16:,
        48 THM_MOVT_ABS a 0 :upper16:, 49 THM_MOVW_PREL_NC r 0 :lower16:, 50 THM_MOVT_PREL r 0 :upper16:,
        51 THM_JUMP19 r, 52 THM_JUMP6 r, 53 THM_ALU_PREL_11_0 r, 54 THM_PC12 r, 58 ALU_PC_G0 r,
        84 MOVW_BREL_NC a 0 :lower16:, 85 MOVT_BREL a 0 :upper16:, 87 THM_MOVW_BREL_NC a 0 :lower16:,
        88 THM_MOVT_BREL a 0 :upper16:, 90 TLS_GOTDESC r 4 @TLSDESC, 91 TLS_CALL r, 92 TLS_DESCSEQ m, 93 THM_TLS_CALL r,
        96 GOT_PREL r 4 @GOT, 102 THM_JUMP11 r, 103 THM_JUMP8 r, 104 TLS_GD32 r 4 @TLSGD, 105 TLS_LDM32 r 4 @TLSLDM,
        106 TLS_LDO32 a 4 @TLSLDO, 107 TLS_IE32 r 4 @GOTTPOFF, 108 TLS_LE32 a 4 @TPOFF, 129 THM_TLS_DESCSEQ16 m,
        160 IRELATIVE a 4""",
    "IMAGE_REL_ARM_": """0 ABSOLUTE m, 1 ADDR32 a 4, 2 ADDR32NB a 4, 3 BRANCH24 r, 10 REL32 r 4 - -4, 14 SECTION m,
        15 SECREL a 4, 17 MOV32T a 0 :lower16:, 18 BRANCH20T r, 20 BRANCH24T r, 21 BLX23T r""",
}
