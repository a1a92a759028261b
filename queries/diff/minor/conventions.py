"""Calling conventions: which registers carry arguments and results, and which a callee keeps."""

from collections.abc import Mapping
from typing import Final, NamedTuple

from codegendb.model.records import Function, Register
from codegendb.queries.diff.minor.graph import Doubt


class Convention(NamedTuple):
    bits: int
    stack_pointer: str
    frame_pointer: str
    # Each run fills from its start: a register that holds nothing ends the arguments of that run.
    arguments: tuple[tuple[str, ...], ...]
    # Each run's first register carries a result, and the others the rest of a pair or a small structure.
    results: tuple[tuple[str, ...], ...]
    saved: frozenset[str]
    link: str | None = None


def _span(prefix: str, first: int, last: int) -> str:
    return " ".join(f"{prefix}{number}" for number in range(first, last + 1))


_X86_RESULTS: Final = "rax rdx, xmm0 xmm1"
# name: stack pointer, frame pointer, link register, arguments, results, saved. Commas part the runs.
_TABLE: Final = {
    "x86-64": (
        "rsp",
        "rbp",
        "",
        f"rdi rsi rdx rcx r8 r9, {_span('xmm', 0, 7)}",
        _X86_RESULTS,
        "rbx rbp r12 r13 r14 r15",
    ),
    "x86-64 windows": (
        "rsp",
        "rbp",
        "",
        "rcx, rdx, r8, r9, xmm0, xmm1, xmm2, xmm3",
        "rax, xmm0",
        f"rbx rbp rsi rdi r12 r13 r14 r15 {_span('xmm', 6, 15)}",
    ),
    "x86-32": ("rsp", "rbp", "", "rax, rdx, rcx, xmm0 xmm1 xmm2 xmm3", _X86_RESULTS, "rbx rbp rsi rdi"),
    "aarch64": (
        "sp",
        "x29",
        "x30",
        f"{_span('x', 0, 7)}, {_span('v', 0, 7)}, p0 p1 p2 p3",
        "x0 x1, v0 v1 v2 v3, p0",
        f"{_span('x', 19, 29)} {_span('v', 8, 15)}",
    ),
    "arm": ("sp", "r11", "lr", "r0, r1, r2, r3", "r0 r1", _span("r", 4, 11)),
    "riscv": (
        "sp",
        "s0",
        "ra",
        f"{_span('a', 0, 7)}, {_span('fa', 0, 7)}",
        "a0 a1, fa0 fa1",
        f"{_span('s', 0, 11)} {_span('fs', 0, 11)} gp tp",
    ),
}
_WINDOWS: Final = ("windows", "mingw", "cygwin", "msvc", "coff", "pe-", "pei-")


def convention_of(function: Function, registers: Mapping[str, Register], target: str | None) -> Convention:
    """The convention, in register families."""
    name, bits = function.isa, 32 if function.isa == "arm" else 64
    if name == "x86":
        if _is_32_bit(function, target or ""):
            name, bits = "x86-32", 32
        else:
            name = "x86-64 windows" if any(word in (target or "").lower() for word in _WINDOWS) else "x86-64"
    if name not in _TABLE or _TABLE[name][0] not in registers:
        raise Doubt

    def runs(text: str) -> tuple[tuple[str, ...], ...]:
        return tuple(tuple(registers[each].family for each in run.split()) for run in text.split(",") if run)

    stack, frame, link, arguments, results, saved = _TABLE[name]
    return Convention(
        bits,
        registers[stack].family,
        registers[frame].family,
        runs(arguments),
        runs(results),
        frozenset(runs(saved)[0]),
        registers[link].family if link else None,
    )


def _is_32_bit(function: Function, target: str) -> bool:
    if any(word in target for word in ("i386", "i486", "i586", "i686")):
        return True
    return any(
        "esp" in (each.register, each.base) or (shape.opcode == "push" and (each.register or "").startswith("e"))
        for shape in set(function.shapes)
        for each in shape.operands
    )
