"""What the solver claims of a register is what the processor leaves in it, on generated code that is run."""

import platform
import random
import subprocess

import pytest

from codegendb.ingest.analysis.flow import connect
from codegendb.ingest.isa.base import Dialect
from codegendb.ingest.isa.shapes import decoder
from codegendb.model.effects.solver import Solver
from codegendb.model.effects.values import NUMBER, Following
from codegendb.model.records import SLOT, Function
from support import build, need

FUNCTIONS = 1000


class Machine:
    """In the patterns, `d`, `a` and `b` are registers, `n` a small number, `s` a shift and `w` a word of the frame."""

    def __init__(self, isa, dialect, tools, registers, *, start, skip, end, patterns, header=""):
        self.decoder, self.tools, self.registers, self.header = decoder(isa, dialect), tools, registers.split(), header
        self.start, self.skip, self.end = start.split("; "), skip.split("; "), end.split("; ")
        self.patterns = [each.strip().split(" & ") for each in patterns.replace("\n", ";").split(";") if each.strip()]


MACHINES = {
    "x86": Machine(
        "x86", Dialect(64, "att"), ("gcc", None), "ax cx dx si",
        start="subq $64, %rsp", skip="testq %rdi, %rdi; je", end="addq $64, %rsp; ret",
        patterns="""movq ${n}, %r{d}; movq $-{n}, %r{d}; movl $-{n}, %e{d}; movq %r{a}, %r{d}; movl %e{a}, %e{d}
        addq %r{a}, %r{d}; subq %r{a}, %r{d}; subl ${n}, %e{d}; andq $-{n}, %r{d}; leaq {n}(%r{a},%r{b},4), %r{d}
        movq %r{a}, {w}(%rsp); movq {w}(%rsp), %r{d}; movl %e{a}, {w}(%rsp); movl {w}(%rsp), %e{d}; incq {w}(%rsp)
        movb $1, 3+{w}(%rsp); movw ${n}, %{d}; pushq %r{a} & popq %r{d}; xchgq %r{a}, %r{d}; cqto; imulq %r{a}
        testq %rdi, %rdi & cmovne %r{a}, %r{d}; movq %rdi, %r{d}; rdtsc""",
    ),
    "aarch64": Machine(
        "aarch64", Dialect(64), ("aarch64-linux-gnu-gcc", "qemu-aarch64"), "0 1 2 3",
        start="mov x9, x0; sub sp, sp, #64", skip="cbz x9,", end="add sp, sp, #64; ret",
        patterns="""mov x{d}, #{n}; mov x{d}, #-{n}; mov w{d}, #-{n}; mov x{d}, x{a}; mov w{d}, w{a}; mov x{d}, xzr
        movk x{d}, #{n}, lsl #16; movk w{d}, #{n}; add x{d}, x{a}, x{b}, lsl #{s}; add x{d}, x{a}, w{b}, sxtb
        sub x{d}, x{a}, #{n}, lsl #12; sub w{d}, w{a}, w{b}; add x{d}, x{a}, x{b}, lsr #{s}; neg x{d}, x{a}
        and x{d}, x{a}, #-16; lsl x{d}, x{a}, #{s}; madd x{d}, x{a}, x{b}, x{a}; str x{a}, [sp, #{w}]; mov x{d}, x9
        ldr x{d}, [sp, #{w}]; str w{a}, [sp, #{w}]; ldr w{d}, [sp, #{w}]; strb wzr, [sp, #{w}]; ldp x0, x3, [sp, #{w}]
        stp x{a}, x{b}, [sp, #-16]! & ldr x{d}, [sp], #16; cmp x9, #0 & csel x{d}, x{a}, x{b}, eq""",
    ),
    "arm": Machine(
        "arm", Dialect(32), ("arm-linux-gnueabihf-gcc", "qemu-arm"), "0 1 2 3", header=".syntax unified\n.arm\n",
        start="mov r12, r0; sub sp, sp, #64", skip="cmp r12, #0; beq", end="add sp, sp, #64; bx lr",
        patterns="""mov r{d}, #{n}; mvn r{d}, #{n}; movs r{d}, r{a}; movw r{d}, #{n}; movt r{d}, #{n}; mov r{d}, r12
        add r{d}, r{a}, r{b}, lsl #{s}; add r{d}, r{a}, r{b}, ror #{s}; add r{d}, r{a}, r{b}, lsl r{a}; subs r{d}, r{a}
        rsb r{d}, r{a}, #{n}; bic r{d}, r{a}, #{n}; bfc r{d}, #{s}, #3; lsr r{d}, r{a}, #{s}; lsl r{d}, r{a}, #{s}
        lsr r{d}, r{a}, r{b}; str r{a}, [sp, #{w}]; ldr r{d}, [sp, #{w}]; strd r2, [sp, #{w}]; ldrd r0, [sp, #{w}]
        push {{r0, r2}} & pop {{r1, r3}}; stmib sp, {{r1, r3}}; ldm sp, {{r0, r1, r2}}; strh r{a}, [sp, #{w}]
        cmp r12, #0 & moveq r{d}, #{n} & addeq r{a}, r{d}, #1; cmp r12, #0 & strne r{a}, [sp, #{w}]""",
    ),
    "riscv": Machine(
        "riscv", Dialect(64), ("riscv64-linux-gnu-gcc", "qemu-riscv64"), "0 1 2 3", header=".option arch, +zba\n",
        start="mv t0, a0; addi sp, sp, -64", skip="beqz t0,", end="addi sp, sp, 64; ret",
        patterns="""li a{d}, {n}; li a{d}, -{n}; lui a{d}, 0xfff{s}0; lui a{d}, 0x7ffff; mv a{d}, a{a}; mv a{d}, t0
        add a{d}, a{a}, a{b}; addw a{d}, a{a}, a{b}; addiw a{d}, a{a}, -{n}; sub a{d}, zero, a{b}; neg a{d}, a{a}
        andi a{d}, a{a}, -{n}; slli a{d}, a{a}, 2{s}; srli a{d}, a{a}, {s}; sh2add a{d}, a{a}, a{b}; sd a{a}, {w}(sp)
        ld a{d}, {w}(sp); sw a{a}, {w}(sp); lw a{d}, {w}(sp); sb zero, {w}(sp); add.uw a{d}, a{a}, a{b}""",
    ),
}  # fmt: skip


def statements(machine, chance):
    """A function's statements. `None` is the label that the branch before it leads to."""

    def some(count, patterns):
        for pattern in chance.choices(patterns, k=count):
            fields = dict(zip("dab", chance.choices(machine.registers, k=3), strict=True))
            fields |= {"n": chance.randint(1, 200), "s": chance.randint(1, 9), "w": 8 * chance.randint(0, 2)}
            yield from (each.format(**fields) for each in pattern)

    constants = [machine.patterns[0][0].format(d=each, n=chance.randint(1, 200)) for each in machine.registers]
    skipped = [*machine.skip[:-1], f"{machine.skip[-1]} {SLOT}", *some(2, machine.patterns), None]
    return [*machine.start, *constants, *some(9, machine.patterns), *skipped, *some(4, machine.patterns), *machine.end]


def claimed(machine, lines):
    """The number that the solver says is returned, if it knows one."""
    function = Function("f", machine.decoder.isa.name)
    function.shapes = [machine.decoder.decode(each) for each in lines if each is not None]
    function.labels = [(lines.index(None), "label")]
    function.targets = [0 if SLOT in each.text else None for each in function.shapes]
    connect(function, machine.decoder)
    semantics = machine.decoder.semantics
    solver = Solver(function.shapes, semantics, Following([], numbers=True, slots=True, definitions=True), {})
    assert solver.solve(function.block_starts, function.successors)
    solver.seek(len(function.shapes) - 1)
    value = solver.value(semantics.target.conventions[-1].results[0][0])
    return value.offset % (1 << semantics.bits) if value is not None and value.kind == NUMBER else None


@pytest.mark.parametrize("name", MACHINES)
def test_a_claimed_number_is_the_one_that_the_code_computes(name, tmp_path):
    machine, chance = MACHINES[name], random.Random(26)
    compiler, emulator = machine.tools
    if emulator is None and platform.machine() != "x86_64":
        pytest.skip("the code is run on the host")
    functions = [statements(machine, chance) for _ in range(FUNCTIONS)]
    code = machine.header + "".join(
        f".globl f{number}\n.type f{number}, %function\nf{number}:\n"
        + "".join("1:\n" if each is None else each.replace(SLOT, "1f") + "\n" for each in lines)
        for number, lines in enumerate(functions)
    )
    calls = "".join(f'long f{each}(long); printf("%lu %lu\\n", f{each}(0), f{each}(5));' for each in range(FUNCTIONS))
    sources = {"code.s": code, "main.c": f"#include <stdio.h>\nint main(void) {{ {calls} }}"}
    out = build(tmp_path, sources, f"{compiler} -static -z noexecstack main.c code.s -o out/run")
    command = [*([need(emulator)] if emulator else []), out / "run"]
    results = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()

    claims = [claimed(machine, lines) for lines in functions]
    for lines, claim, result in zip(functions, claims, results, strict=True):
        assert claim is None or result == f"{claim} {claim}", lines
    assert sum(claim is not None for claim in claims) > FUNCTIONS // 8


@pytest.mark.parametrize(
    ("name", "unknown"), [("x86", "frobnicate"), ("aarch64", ".inst 0x1"), ("arm", "frob r3"), ("riscv", ".insn 0x13")]
)
def test_an_instruction_that_is_not_described_may_write_any_register(name, unknown):
    machine = MACHINES[name]
    first = machine.patterns[0][0].format(d=machine.registers[0], n=7)
    assert claimed(machine, [first, None, machine.end[-1]]) == 7
    assert claimed(machine, [first, unknown, None, machine.end[-1]]) is None
