"""RISC-V, 32 and 64 bits."""

from typing import Final

from codegendb.model.targets.base import Baseline, Convention, Conversions, Machine, Target, numbered, words

TARGET: Final = Target(
    name="riscv",
    bits=64,
    machines=(Machine("elf", 243, None, "littleriscv", "R_RISCV_"),),  # EM_RISCV
    has_literal_pools=True,
    high_halves=words("auipc lui"),
    unread_machines=(Machine("coff", 0x5064, 64, "riscv64"),),  # IMAGE_FILE_MACHINE_RISCV64
    stack_pointers=("sp",),
    frame_pointers=("s0",),
    dwarf_stack_pointers=((64, 2), (32, 2)),
    link_register="ra",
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
    special_helpers=words("__hwasan_check_ __riscv_save_ __riscv_restore_"),
    renamable_classes=words("general float"),  # a vector register may stand for a group of up to eight
    constant_registers=("zero",),
    # fcvt.d.s, fcvt.s.wu, fcvt.l.d
    conversions=Conversions(r"fcvt\.d\.s", r"fcvt\.s\.d", r"fcvt\.[hsdq]\.[wl]", r"fcvt\.[wl]"),
    register_moves=("mv",),
    memory_moves=words("ld sd"),
    adds=words("add addi addiw"),
    subtracts=("sub",),
    left_shifts=("slli",),
    upper_loads=(("lui", 12),),
    commutative=words("add addw and or xor mul mulw"),
    baselines=(Baseline("rv64gc", words("base m a f d c zicsr zifencei")),),
    compatible_opcodes=("lpad",),  # encoded as an `auipc` whose result is dropped
    landing_marks=("lpad",),
)
