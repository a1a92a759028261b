"""RISC-V, 32 and 64 bits."""

from typing import Final

from codegendb.model.targets.base import (
    Baseline,
    Convention,
    Conversions,
    Encoding,
    Machine,
    Target,
    growing,
    numbered,
    words,
)

_ALWAYS: Final = words("base zicsr zifencei")  # the last two were once part of the base
_PROFILES: Final = growing(
    Baseline("rva20u64", _ALWAYS + words("m a f d c")),
    Baseline("rva22u64", words("zba zbb zbs zfhmin zicbom zicbop zicboz zihintpause")),
    Baseline("rva23u64", words("v zvbb zvkb zicond zihintntl zfa zawrs")),
)
_BY_LETTERS: Final = tuple(
    Baseline(f"rv{bits}{letters}", _ALWAYS + tuple(letters.replace("g", "imafd")[1:]))
    for bits in (64, 32)
    for letters in words("gc g imafdc imafc imac ima imc im ic i") + words("emc ec e") * (bits == 32)
)
_FRAME_HELPERS: Final = words("__riscv_save_ __riscv_restore_")

TARGET: Final = Target(
    name="riscv",
    bits=64,
    machines=(Machine("elf", 243, None, "littleriscv", "R_RISCV_"),),  # EM_RISCV
    has_literal_pools=True,
    high_halves=words("auipc lui"),
    rewritten_opcodes=words(
        "nop auipc lui li la lla mv add addi addiw slli sext.w call tail j jal jr jalr ret "
        "beq beqz bne bnez blt bltz bgt bgtz ble blez bge bgez bltu bgtu bleu bgeu"
    ),
    unread_machines=(Machine("coff", 0x5064, 64, "riscv64"),),  # IMAGE_FILE_MACHINE_RISCV64
    llvm_dialects=(("riscv64", ""), ("riscv32", "")),
    stack_pointers=("sp",),
    frame_pointers=("s0",),
    dwarf_stack_pointers=((64, 2), (32, 2)),
    link_register="ra",
    other_link_register="t0",
    has_vector_table=True,
    vector_registers=words("mtvec stvec"),
    conventions=(
        Convention(
            "lp64d",
            64,
            arguments=(numbered("a", 0, 7), numbered("fa", 0, 7)),
            results=(words("a0 a1"), words("fa0 fa1")),
            hidden_arguments=("t2",),
            saved=numbered("s", 0, 11) + numbered("fs", 0, 11) + words("gp tp"),
        ),
    ),
    special_helpers=("__hwasan_check_", *_FRAME_HELPERS),
    frame_helpers=_FRAME_HELPERS,
    renamable_classes=words("general float"),  # a vector register may stand for a group of up to eight
    constant_registers=("zero",),
    # fcvt.d.s, fcvt.s.wu, fcvt.l.d
    conversions=Conversions(r"fcvt\.d\.s", r"fcvt\.s\.d", r"fcvt\.[hsdq]\.[wl]", r"fcvt\.[wl]"),
    register_moves=("mv",),
    commutative=words("add addw and or xor mul mulw"),
    scalable_extensions=words("v zv"),
    baselines=(_BY_LETTERS[0]._replace(level=1), *_BY_LETTERS[1:], *_PROFILES),
    encodings=(Encoding("c", 2),),
    compatible_opcodes=("lpad",),  # encoded as an `auipc` whose result is dropped
    landing_marks=("lpad",),
)
