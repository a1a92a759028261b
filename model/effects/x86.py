"""What x86 instructions do."""

import re
from typing import Final

from codegendb.model.effects import semantics
from codegendb.model.effects.records import AND, CHOICE, THREAD_POINTER, Access, Effects, Sum
from codegendb.model.effects.semantics import Semantics, thread_pointer
from codegendb.model.records import CALL, Operand, Shape

OPERATIONS: Final = {
    semantics.MOVE: "mov movabs",
    semantics.ADD: "add",
    semantics.SUBTRACT: "sub",
    semantics.MASK: "and",
    semantics.COMPARE: "cmp",
}

_STEPS: Final = {"inc": 1, "dec": -1}
_WORDS_PUSHED: Final = {
    "push": 1, "pushp": 1, "pushfd": 1, "pushfq": 1, "push2": 2, "push2p": 2, "pushal": 8,
    "pop": -1, "popp": -1, "popfd": -1, "popfq": -1, "pop2": -2, "pop2p": -2, "popal": -8,
}  # fmt: skip
# The general registers that system instructions write besides their operands.
_HIDDEN_WRITES: Final = {
    opcode: registers.split()
    for registers, opcodes in {
        "": "pause wait int3 hlt ud0 ud1 ud2 cld std cli sti clac stac emms clflush clflushopt clwb ldmxcsr stmxcsr "
        "vldmxcsr vstmxcsr fxsave fxsave64 fxrstor fxrstor64 xsave xsave64 xsavec xsavec64 xrstor xrstor64 rdrand "
        "rdseed rdsspd rdsspq incsspd incsspq xend xtest wrmsr wrpkru in out",
        "rax": "int xbegin xabort",
        "rax rcx r11": "syscall",
        "rax rdx": "rdtsc rdmsr rdpmc rdpkru xgetbv",
        "rax rcx rdx": "sysenter rdtscp",
        "rax rbx rcx rdx": "cpuid",
    }.items()
    for opcode in opcodes.split()
}
# Windows' and others' stack probes are called with a size in `eax`. In 32-bit code the second kind also allocates it.
_PROBES: Final = frozenset({"chkstk_ms", "chkstk_darwin", "rust_probestack", "probestack"})
_ALLOCATING_PROBES: Final = frozenset({"chkstk", "alloca", "alloca_probe"})
# A stdcall name ends with the bytes that it pops: _Sleep@4. MSVC's helpers pop two 64-bit numbers: __aulldiv.
_POPS_ARGUMENTS: Final = re.compile(r"_\w+@(\d{1,5})|__a(?:u?ll(?:div|rem|dvrm)|llmul)", re.ASCII)
_EXCEPTION_RETURNS: Final = ("iret", "uiret", "eret", "sysret", "sysexit", "rsm")
# Fences and stack probes apply these to memory, with a zero that leaves it as it was.
_IDLE_WITH_ZERO: Final = ("or", "add", "xor", "shl")


class X86(Semantics):
    def describe(self, shape: Shape, effects: Effects) -> None:
        opcode, operands = shape.opcode, shape.operands
        effects.is_breakpoint = opcode in ("int3", "hlt")
        effects.ends_exception = shape.category == "return" and opcode.startswith(_EXCEPTION_RETURNS)
        effects.branches_if_unequal = opcode == "jne"
        if effects.operand is not None and opcode in _IDLE_WITH_ZERO and operands[-1].value == 0:
            effects.operand.is_written = False
        if shape.category == "stack":
            self._describe_stack(shape, effects)
        elif shape.flow == CALL:
            self._describe_call(shape, effects)
        elif shape.writes is None:
            effects.written += _HIDDEN_WRITES.get(opcode, [])
        elif opcode in _STEPS and len(operands) == 1 and operands[0].register is not None:
            self.assign(effects, operands[0].register, self.source(operands[0]).plus(Sum(_STEPS[opcode])))
        elif len(operands) != 2:
            effects.is_switch = "notrack" in shape.flags
        elif opcode == "lea":
            self.assign(effects, operands[0].register, self.address(operands[1]))
        elif _is_thread_pointer(effects.operand) and operands[0].register is not None and opcode in ("mov", "add"):
            before = self.source(operands[0]) if opcode == "add" else Sum()
            effects.accesses, effects.operand = [], None
            self.assign(effects, operands[0].register, thread_pointer().plus(before))
        elif operands[0].register == "spl" and (operands[1].register == "spl" if opcode == "xor" else opcode == "mov"):
            self.assign(effects, self.stack_pointer, Sum(0, self.stack_pointer), AND, Sum(-256))
        elif opcode.startswith("cmov") and effects.operand is None:
            self.assign(effects, operands[0].register, self.source(operands[0]), CHOICE, self.source(operands[1]))
        else:
            super().describe(shape, effects)

    def reads_thread_pointer(self, shape: Shape) -> bool:
        return any(each.segment is not None for each in shape.operands) and super().reads_thread_pointer(shape)

    def has_listed_writes(self, shape: Shape) -> bool:
        return shape.opcode in _HIDDEN_WRITES or shape.opcode in _WORDS_PUSHED or shape.extension == "x87"

    def address(self, operand: Operand) -> Sum:
        address = super().address(operand)
        if operand.segment in ("fs", "gs"):
            # Disassemblers print a negative offset in 32-bit code as a large address.
            address.constant = (address.constant + (1 << 31)) % (1 << 32) - (1 << 31)
            return address.plus(thread_pointer())
        return address

    def _describe_stack(self, shape: Shape, effects: Effects) -> None:
        words, frame = _WORDS_PUSHED.get(shape.opcode, 0), self.target.frame_pointers[0]
        single = shape.operands[0] if len(shape.operands) == 1 else None
        is_narrow = single is not None and (single.type == "m16" or self._bits_of(single) == 16)
        size = 2 if is_narrow else abs(words) * self.word
        if words > 0:
            self.push(effects, size, [] if single is None else [self.source(single)])
        elif words < 0:
            if effects.operand is not None and effects.operand.address.base() == self.stack_pointer:
                effects.operand.address.constant += size  # the destination counts from the raised stack pointer
            self.pop(effects, size, [effects.result] if single and effects.result else [], self.stack_pointer)
        elif shape.opcode == "leave":
            self.pop(effects, self.word, [frame], frame)
        elif shape.opcode == "enter" and len(shape.operands) == 2 and shape.operands[1].value == 0:
            saved = Access(Sum(-self.word, self.stack_pointer), self.word, False, True)
            effects.accesses.append(saved)
            self.assign(effects, frame, saved.address)
            self.move_stack(effects, saved.address.plus(self.source(shape.operands[0]), -1))

    def _describe_call(self, shape: Shape, effects: Effects) -> None:
        callee = "" if shape.call is None else shape.call.callee or ""
        name, is_32 = callee.lstrip("_"), self.bits == 32
        if name in _ALLOCATING_PROBES and is_32:
            self.move_stack(effects, Sum(0, self.stack_pointer).plus(Sum(0, "rax"), -1))
        elif name in _PROBES or name in _ALLOCATING_PROBES:
            self.assign(effects, "rax", Sum(0, "rax"))
        elif is_32 and shape.operands and (shape.operands[0].slot is not None or callee.endswith("$pb")):
            self.push(effects, self.word, [])  # it calls the next instruction, which pops its own address
        elif is_32 and (found := _POPS_ARGUMENTS.fullmatch(callee)):
            effects.popped = int(found[1] or 2 * 8)

    def _bits_of(self, operand: Operand) -> int | None:
        register = self.registers.get(operand.register or "")
        return register.bits if register is not None and register.register_class == "general" else None


def _is_thread_pointer(access: Access | None) -> bool:
    """The first word at the thread pointer is the thread pointer."""
    return access is not None and not access.address.constant and access.address.base() == THREAD_POINTER


SEMANTICS: Final = X86
