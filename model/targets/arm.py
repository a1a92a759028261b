"""32-bit ARM and Thumb."""

from typing import Final

from codegendb.model.targets.base import Baseline, Convention, Conversions, Machine, Slice, Target, numbered, words

TARGET: Final = Target(
    name="arm",
    bits=32,
    machines=(
        Machine("elf", 40, None, "littlearm", "R_ARM_"),  # EM_ARM
        Machine("coff", 0x01C4, 32, "arm", "IMAGE_REL_ARM_"),  # IMAGE_FILE_MACHINE_ARMNT
    ),
    unread_machines=(
        Machine("mach-o", 12, 32, "32-bit ARM"),  # CPU_TYPE_ARM
        Machine("coff", 0x01C0, 32, "arm"),  # IMAGE_FILE_MACHINE_ARM
        Machine("coff", 0x01C2, 32, "thumb"),  # IMAGE_FILE_MACHINE_THUMB
    ),
    slices=(Slice("arm", 12), Slice("armv7", 12, 9), Slice("armv7s", 12, 11)),
    mode_bits=1,  # set for Thumb
    has_literal_pools=True,
    high_halves=("movt",),
    switch_helpers=tuple(f"__gnu_thumb1_case_{entry}" for entry in words("uqi sqi uhi shi si")),
    stack_pointers=("sp",),
    frame_pointers=words("r11 r7"),  # Thumb code uses the second
    dwarf_stack_pointers=((32, 13),),
    program_counters=("pc",),
    link_register="lr",
    conventions=(
        # With the registers of both its variants, since a function does not show whether it is hard-float.
        Convention(
            "aapcs",
            32,
            arguments=(numbered("r", 0, 3), numbered("q", 0, 3)),
            results=(numbered("r", 0, 3), numbered("q", 0, 3)),  # soft-float code returns a vector in r0 to r3
            hidden_arguments=("r12",),
            saved=numbered("r", 4, 11) + numbered("q", 4, 7),
        ),
    ),
    special_helpers=words("__llvm_slsblr_thunk_ _call_via_"),
    renamable_classes=("general",),  # floating-point registers are halves and quarters of their families
    constant_registers=("pc",),
    # vcvt.f64.f32, vcvt.f32.u32, vcvtr.s32.f64
    conversions=Conversions(r"vcvt\w*\.f64\.f32", r"vcvt\w*\.f32\.f64", r"vcvt\w*\.f\d+\.[su]", r"vcvt\w*\.[su]"),
    register_moves=("mov",),
    memory_moves=words("ldr str"),
    adds=words("add adds"),
    subtracts=words("sub subs"),
    left_shifts=words("lsl lsls"),
    commutative=words("add adds and ands orr eor mul tst"),
    baselines=(Baseline("armv7-a", words("base dsp vfp neon")),),
    compatible_opcodes=words("bti pac aut pacbti"),  # encoded as hints
    landing_marks=words("bti pacbti"),
    return_signing=words("pac pacbti"),
)
