"""Opcodes, operands and derived facts of AArch64, ARM and RISC-V, a statement at a time."""

import json

import pytest

from codegendb.ingest import isa as isas
from codegendb.ingest.isa.base import BadInstruction, Dialect
from codegendb.model.records import CATEGORIES, SLOT, Call
from support import REPOSITORY


def decode(isa, text, **dialect):
    return isas.load(isa).decode(text, Dialect(**{"bits": 32 if isa == "arm" else 64, **dialect}))


def facts(operand):
    """The columns that are not NULL, and the modifiers."""
    columns = {name: value for name, value in operand._asdict().items() if value is not None and name != "text"}
    return {**columns, **json.loads(columns.pop("modifiers", "{}"))}


def each(table):
    return [(isa, *row) for isa, rows in table.items() for row in rows]


SPELLINGS = {
    "aarch64": [
        ("bne .L2", "b.ne .L2"),
        ("BCS .L2", "b.hs .L2"),
        ("b.any .L2", "b.ne .L2"),
        ("LDR X0,[X1,X2,LSL#3]", "ldr x0, [x1, x2, lsl #3]"),
        ("stp fp, lr, [sp, -16]!", "stp x29, x30, [sp, #-0x10]!"),
        ("fmla.4s v1, v2, v3[2]", "fmla v1.4s, v2.4s, v3.s[2]"),
        ("ld2.8h { v0, v1 }, [x0], #32", "ld2 {v0.8h - v1.8h}, [x0], 32"),
        ("ins v0.d[1], x1", "mov v0.d[1], x1"),
        ("umov w0, v1.s[1]", "mov.s w0, v1[1]"),
        ("uxtl v0.8h, v1.8b", "ushll v0.8h, v1.8b, #0"),
        ("movz x0, #1, lsl #16", "mov x0, #65536"),
        ("movn w0, #0", "mov w0, #0xffffffff"),
        ("movi v0.16b, 0xffffffffffffffe0", "movi v0.16b, #224"),
        ("hint 25", "paciasp"),
        ("hint #34", "bti c"),
        ("cset w0, cs", "cset w0, hs"),
        ("fmov d0, 1.0e+0", "fmov d0, #1.00000000"),
    ],
    "arm": [
        ("addeqs r0, r1, #1", "addseq.w r0, r1, #1"),
        ("ldrneb r0, [fp, ip]", "ldrbne r0, [r11, r12]"),
        ("bcs.n .L2", "bhs .L2"),
        ("STMFD SP!, {LR, R4-R6}", "push {r4, r5, r6, lr}"),
        ("ldmia r0!, {a2, v1}", "ldm r0!, {r1, r4}"),
        ("movs r0, r1, asl #2", "lsls r0, r1, #2"),
        ("negs r0, r1", "rsbs r0, r1, #0"),
        ("mov r0, #255, 8", "mov r0, #0xff000000"),
        ("mov r8, r8", "nop"),
        ("fstmfdd sp!, {d8-d9}", "vpush.64 {d8, d9}"),
        ("faddd d0, d1, d2", "vadd.f64 d0, d1, d2"),
        ("vld1.8 {d0-d1}, [r0 :128]!", "vld1.8 {d0, d1}, [r0:0x80]!"),
        ("mrc 15, 0, r0, cr13, cr0, {3}", "mrc p15, #0, r0, c13, c0, #3"),
    ],
    "riscv": [
        ("add x10,x11,-1", "addi a0, a1, -0x1"),
        ("sllw a0,fp,3", "slliw a0, s0, 3"),
        ("c.addi16sp sp, -32", "addi sp, sp, -32"),
        ("c.ldsp ra, 8(sp)", "ld ra, 8(sp)"),
        ("jr ra", "ret"),
        ("jalr zero, 0(ra)", "ret"),
        ("jalr ra, a5, 0", "jalr a5"),
        ("jal zero, .L2", "j .L2"),
        ("addi x0, x0, 0", "nop"),
        ("fence iorw,iorw", "fence"),
        ("fadd.d f10, f10, f11, dyn", "fadd.d fa0,fa0,fa1"),
        ("lw a0, (a1)", "lw a0, 0(a1)"),
    ],
}


@pytest.mark.parametrize(("isa", "other", "usual"), each(SPELLINGS))
def test_spellings_of_one_instruction_give_the_same_rows(isa, other, usual):
    left, right = decode(isa, other), decode(isa, usual)
    assert right.category is not None
    assert (left.opcode, left.flags, left.mnemonic) == (right.opcode, right.flags, other.split()[0].lower())
    assert list(map(facts, left.operands)) == list(map(facts, right.operands))


NAMES = {
    "aarch64": [("bne .L2", "b.ne", []), ("add.4s v0, v1, v2", "add", []), (".inst 0x1234", ".inst", [])],
    "arm": [
        ("bls .L2", "b", ["ls"]),
        ("blls f", "bl", ["ls"]),
        ("teq r0, r1", "teq", []),
        ("smulls r0, r1, r2, r3", "smulls", []),
        ("ldrhs r0, [r1]", "ldr", ["hs"]),
        ("vmovlt.f64 d0, d7", "vmov", ["lt", "f64"]),
        ("vmovlt.s8 q0, q1", "vmovlt", ["s8"]),
        ("vaddt.i32 q0, q1, q2", "vadd", ["t", "i32"]),
        (".inst.n 0xdeff", ".inst", []),
    ],
    "riscv": [("amoadd.w.aqrl a0, a1, (a2)", "amoadd.w", ["aqrl"]), (".insn r 0x33, 0, 0, a0, a1, a2", ".insn", [])],
}


@pytest.mark.parametrize(("isa", "text", "opcode", "flags"), each(NAMES))
def test_opcode_and_flags(isa, text, opcode, flags):
    shape = decode(isa, text)
    assert (shape.opcode, json.loads(shape.flags)) == (opcode, flags)


OPERANDS = {
    "aarch64": [
        ("ldr q0, [x1], #16", 1, {"base": "x1", "displacement": 16, "writeback": "post", "type": "m128"}),
        ("ldrh w0, [x1, w2, sxtw #1]", 1, {"index_register": "w2", "scale": 2, "extend": "sxtw", "type": "m16"}),
        ("ldr x0, [x1, x2]", 1, {"scale": 1, "displacement": 0}),
        ("stp w0, w1, [sp]", 2, {"type": "m64", "access": "write"}),
        ("ldr d0, [x0, #:lo12:table+8]", 1, {"symbol": "table", "displacement": 8, "relocation": "lo12"}),
        ("ldr q2, [x9, _w@PAGEOFF]", 1, {"symbol": "_w", "relocation": "pageoff"}),
        ("ldr x0, pool", 1, {"kind": "memory", "base": "pc", "symbol": "pool"}),
        ("ldr x0, =0x1234", 1, {"kind": "immediate", "value": 0x1234, "literal": True}),
        ("ld1 {v31.s - v1.s}[2], [x0]", 0, {"registers": ["v31", "v0", "v1"], "lane": 2, "access": "readwrite"}),
        ("ld4r {v0.4s - v3.4s}, [x0]", 1, {"type": "m128"}),
        ("ld1d {z0.d}, p0/z, [x0, #-2, mul vl]", 2, {"displacement": -2, "mul_vl": True, "type": None}),
        ("mov z0.d, p1/m, z2.d", 0, {"access": "readwrite", "arrangement": "d"}),
        ("mov z0.s, p0/m, za1h.s[w12, 3]", 2, {"register": "za1h", "slice_register": "w12", "lane": 3}),
        ("cntd x0, all, mul #2", 1, {"kind": "immediate", "option": "all", "multiplier": 2}),
        ("and w0, w0, #0xfffffff0", 2, {"value": -16}),
        ("and x0, x0, #0xfffffff0", 2, {"value": 0xFFFFFFF0}),
        ("movk x7, #0x34, lsl #16", 0, {"access": "readwrite"}),
        ("mrs x0, TPIDR_EL0", 1, {"kind": "register", "register": "tpidr_el0"}),
        ("bl x1", 0, {"kind": "symbol", "symbol": "x1"}),
        ("adrp x0, mul", 1, {"kind": "symbol", "symbol": "mul"}),
        (f"tbz w0, #3, {SLOT}", 2, {"kind": "label", "slot": 0}),
        ("cpyp [x4]!, [x5]!, x6!", 1, {"base": "x5", "access": "read"}),
        ("casal w0, w1, [x2]", 2, {"access": "readwrite", "type": "m32"}),
    ],
    "arm": [
        ("ldr r0, [r1], -r2, lsl #2", 1, {"index_register": "r2", "scale": 4, "subtract": True, "writeback": "post"}),
        ("ldr r5, .L3+4", 1, {"kind": "memory", "base": "pc", "symbol": ".L3", "displacement": 4, "type": "m32"}),
        ("ldr r4, =counter", 1, {"kind": "symbol", "symbol": "counter", "literal": True}),
        ("add r0, r1, r2, asr r3", 2, {"register": "r2", "shift": "asr", "shift_register": "r3"}),
        ("add r0, r1", 0, {"access": "readwrite"}),
        ("movw r0, #:lower16:(x-(.LPC0+8))", 1, {"symbol": "x", "relocation": "lower16", "minus": ".LPC0"}),
        ("bl memcpy(PLT)", 0, {"symbol": "memcpy", "relocation": "plt"}),
        ("vmov r0, r1, d0", 1, {"access": "write"}),
        ("vmov d0, r0, r1", 1, {"access": "read"}),
        ("vld1.32 {d0[1]}, [r0]", 1, {"type": "m32"}),
        ("ite eq", 0, {"kind": "immediate", "condition": "eq"}),
    ],
    "riscv": [
        ("lw a0, %pcrel_lo(.Lhi)(a2)", 1, {"base": "a2", "symbol": ".Lhi", "relocation": "pcrel_lo", "type": "m32"}),
        ("lui a0, %hi(a1)", 1, {"kind": "symbol", "symbol": "a1", "relocation": "hi"}),
        ("sd a0, total+8, t0", 1, {"kind": "memory", "symbol": "total", "displacement": 8, "access": "write"}),
        ("sd a0, total+8, t0", 2, {"register": "t0", "access": "write"}),
        ("call a0", 0, {"kind": "symbol", "symbol": "a0"}),
        ("vsetvli t0, a0, e32, m2, ta, ma", 2, {"value": 0xD1, "element": "e32", "group": "m2"}),
        ("vadd.vv v1, v2, v3, v0.t", 0, {"register": "v1", "mask": "v0"}),
        ("fcvt.w.d a0, fa0, rtz", 2, {"kind": "immediate", "rounding": "rtz"}),
        ("csrr a0, vlenb", 1, {"kind": "register", "register": "vlenb"}),
        ("cm.push {ra, s0-s2}, -32", 0, {"registers": ["ra", "s0", "s1", "s2"]}),
    ],
}


@pytest.mark.parametrize(("isa", "text", "position", "expected"), each(OPERANDS))
def test_operand(isa, text, position, expected):
    found = facts(decode(isa, text).operands[position])
    assert {name: found.get(name) for name in expected} == expected


def test_values_depend_on_the_dialect():
    assert decode("riscv", "li a0, 0xffffffff", bits=32).operands[1].value == -1
    assert decode("riscv", "li a0, 0xffffffff").operands[1].value == 0xFFFFFFFF
    assert decode("arm", "vmov.f32 s0, #112", disassembled=True).operands[1].value == 1.0
    assert decode("arm", "vmov.f32 s0, #2").operands[1].value == 2.0


KINDS = {
    "aarch64": [
        ("sdiv w0, w1, w2", "divide", "base", None),
        ("fadd d0, d1, d2", "arithmetic", "fp", None),
        ("fadd v0.2s, v1.2s, v2.2s", "arithmetic", "neon", 64),
        ("fadd v0.8h, v1.8h, v2.8h", "arithmetic", "fp16", 128),
        ("xtn.4h v0, v1", "convert", "neon", 128),
        ("cnt x0, x1", "logic", "cssc", None),
        ("ldaddal w0, w1, [x2]", "atomic", "lse", None),
        ("ldaxr w0, [x1]", "atomic", "base", None),
        ("pmull v0.1q, v1.1d, v2.1d", "crypto", "aes", 128),
        ("mul z0.s, p0/m, z0.s, z1.s", "arithmetic", "sve", None),
        ("mul z0.s, z1.s, z2.s", "arithmetic", "sve2", None),
        ("incw x0", "arithmetic", "sve", None),
        ("fmopa za0.s, p0/m, p1/m, z0.s, z1.s", "arithmetic", "sme", None),
        ("retaa", "return", "pauth", None),
        ("frobnicate x0, x1", None, None, None),
    ],
    "arm": [
        ("vadd.f64 d0, d1, d2", "arithmetic", "vfp", None),
        ("vadd.i16 d0, d1, d2", "arithmetic", "neon", 64),
        ("vld1.32 {d0, d1}, [r0]", "load", "neon", 128),
        ("vldrw.u32 q0, [r0]", "load", "mve", 128),
        ("udiv r0, r1, r2", "divide", "idiv", None),
        ("ldrex r0, [r1]", "atomic", "base", None),
    ],
    "riscv": [
        ("remuw a0, a1, a2", "divide", "m", None),
        ("sh2add a0, a1, a2", "arithmetic", "zba", None),
        ("fsqrt.d fa0, fa1", "divide", "d", None),
        ("lr.d.aq a0, (a1)", "atomic", "a", None),
        ("vle32.v v8, (a0)", "load", "v", None),
        ("vaesef.vv v1, v2", "crypto", "zvkned", None),
        ("c.mv a0, a1", "move", "c", None),
    ],
}


@pytest.mark.parametrize(("isa", "text", "category", "extension", "bits"), each(KINDS))
def test_category_extension_and_width(isa, text, category, extension, bits):
    shape = decode(isa, text)
    assert (shape.category, shape.extension, shape.vector_bits) == (category, extension, bits)


EFFECTS = {
    "aarch64": [
        ("add x0, x1, x2", "", ""),
        ("ccmp w0, #1, #4, ne", "flags", "flags"),
        ("ldr x0, [x1, #8]!", "", "x1"),
        ("bl f", "", "x30"),
        ("ret", "x30", ""),
        ("dmb ish", "memory", "memory"),
        ("svc #0", None, None),
        ("frobnicate x0", None, None),
    ],
    "arm": [
        ("moveq r0, #1", "flags r0", ""),
        ("ands r0, r1, r2", "flags", "flags"),
        ("vmov.f32 s5, s0", "q1", ""),
        ("ldrd r4, [r0]", "", "r5"),
        ("strd r4, [r0]", "r5", ""),
        ("add r0, r1, r2, lsl r3", "r3", ""),
        ("push {r4}", "sp", "memory sp"),
        ("vmrs APSR_nzcv, FPSCR", "", "flags"),
    ],
    "riscv": [("call f", "", "ra"), ("tail f", "", "t1"), ("vadd.vv v2, v4, v6", None, None)],
}


@pytest.mark.parametrize(("isa", "text", "reads", "writes"), each(EFFECTS))
def test_effects_beyond_the_operands(isa, text, reads, writes):
    shape = decode(isa, text)
    assert [names and " ".join(json.loads(names)) for names in (shape.reads, shape.writes)] == [reads, writes]


COMPUTED, TAIL = Call("indirect", None, True), Call("direct", "f", True)
FLOWS = {
    "aarch64": [
        (f"b {SLOT}", "jump", None),
        ("b.eq f", "branch", TAIL),
        ("br x16", "jump", COMPUTED),
        ("blraa x8, x9", "call", Call("indirect", None, False)),
        ("brk #1000", "stop", None),
        ("brk #0xf000", "next", None),
    ],
    "arm": [
        *[(text, "return", None) for text in ("bx lr", "mov pc, lr", "pop {r4, pc}", "ldr pc, [sp], #4")],
        *[(text, "return", None) for text in ("subs pc, lr, #4", "ldmdb fp, {fp, sp, pc}")],
        *[(text, "branch", None) for text in ("bxeq lr", "popne {pc}", f"cbz r0, {SLOT}")],
        *[(text, "jump", COMPUTED) for text in ("tbb [pc, r3]", "mov pc, r3", "add pc, lr, r0", "ldr pc, [r1, r0]")],
        ("addls pc, pc, r0, lsl #2", "branch", COMPUTED),
        ("ldr pc, =f", "jump", TAIL),
        ("blxne f", "call", Call("direct", "f", False)),
        (".inst 0xdeff", "stop", None),
    ],
    "riscv": [
        ("call f@plt", "call", Call("direct", "f", False)),
        ("tail f", "jump", TAIL),
        ("jump f, t1", "jump", TAIL),
        ("jr %pcrel_lo(f)(t1)", "jump", TAIL),
        ("jalr %pcrel_lo(.Lhi)(ra)", "call", Call("indirect", None, False)),
        ("jr a5", "jump", COMPUTED),
        (f"bgtu a0, a1, {SLOT}", "branch", None),
        ("cm.popret {ra}, 16", "return", None),
    ],
}


@pytest.mark.parametrize(("isa", "text", "flow", "call"), each(FLOWS))
def test_flow_and_call(isa, text, flow, call):
    shape = decode(isa, text)
    assert (shape.flow, shape.call) == (flow, call)


BAD = {
    "aarch64": [("ldr x0, [x1",), ("add x0, , x1",), ("ldr x0, [nowhere]",), ("b",), ("mov %eax, %ebx",), ("12 34",)],
    "arm": [("push {r7-r4}",), ("ldr r0, [r1, r2, r3, r4]",), ("bx",)],
    "riscv": [("lw a0, 4(a1",), ("addi a0, a0, #1",), ("add " + "a0, " * 99 + "a0",)],
}


@pytest.mark.parametrize(("isa", "text"), each(BAD))
def test_what_cannot_be_read_is_refused(isa, text):
    with pytest.raises(BadInstruction):
        decode(isa, text)


@pytest.mark.parametrize(
    ("isa", "overlapping", "apart"),
    [
        ("aarch64", "b3 d3 q3 v3 z3", "x3"),
        ("aarch64", "w30 lr", "sp"),
        ("arm", "s7 d2 q1", "d4"),
        ("riscv", "x8 fp s0", "f8"),
    ],
)
def test_register_families(isa, overlapping, apart):
    registers = isas.load(isa).registers
    [family] = {registers[name].family for name in overlapping.split()}
    assert registers[apart].family != family


def test_the_manual_lists_every_category():
    page = (REPOSITORY / "docs" / "instruction-sets.md").read_text()
    assert all(f"`{category}`" in page for category in CATEGORIES)
