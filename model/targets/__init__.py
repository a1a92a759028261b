"""Plain data about each instruction set, a module each. The readers and `diff` import it, and SQL sees it as views."""

from typing import Final

from codegendb.model.errors import CodegendbError
from codegendb.model.targets import aarch64, arm, riscv, x86
from codegendb.model.targets.base import LANDING_MARK, SHADOW_STACK, Machine, Property, Target

# The commonest come first, since guessing a file's ISA stops at the first good fit.
TARGETS: Final = {each.name: each for each in (x86.TARGET, aarch64.TARGET, arm.TARGET, riscv.TARGET)}

# What code calls when it finds its stack canary changed, with the spellings of ELF, Mach-O, OpenBSD and Windows.
STACK_PROTECTOR_CALLS: Final = (
    "__stack_chk_fail",
    "___stack_chk_fail",
    "__stack_chk_fail_local",
    "__stack_smash_handler",
    "__security_check_cookie",
    "@__security_check_cookie@4",
    "#__security_check_cookie_arm64ec",
    "__security_push_cookie",
)

# What a PE file asks of Windows: Control Flow Guard, and the shadow stack of /CETCOMPAT. Neither depends on its DLLs.
CONTROL_FLOW_GUARD: Final = Property("cfg", LANDING_MARK)
CET_COMPATIBLE: Final = Property("shstk", SHADOW_STACK)
WINDOWS_PROPERTIES: Final = (CONTROL_FLOW_GUARD, CET_COMPATIBLE)


def target_of(isa: str) -> Target:
    if isa not in TARGETS:
        raise CodegendbError(f"the instruction set {isa!r} is none of {', '.join(TARGETS)}")
    return TARGETS[isa]


def find_machine(container: str, number: int) -> tuple[Target, Machine] | None:
    """None for a machine that is not read."""
    found = ((target, each) for target in TARGETS.values() for each in target.machines)
    return next(
        ((target, each) for target, each in found if (each.container, each.number) == (container, number)), None
    )
