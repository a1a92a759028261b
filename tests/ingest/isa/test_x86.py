"""x86 statements, one at a time."""

import json

import pytest

from codegendb.ingest.isa.base import BadInstruction, Dialect
from codegendb.ingest.isa.x86.isa import ISA
from codegendb.model.records import SLOT, Call

ATT, INTEL = Dialect(64, "att"), Dialect(64, "intel")


def meaning(shape):
    facts = (shape.opcode, shape.flags, shape.category, shape.features, shape.vector_bits, shape.reads, shape.writes)
    return (*facts, shape.flow, shape.call, [operand._replace(text="") for operand in shape.operands])


def stated(operand):
    return {key: value for key, value in operand._asdict().items() if value is not None and key != "text"}


# The opcode, then spellings in AT&T syntax and in Intel's, with `|` between those of one syntax.
SPELLINGS = [
    ("mov", "movq -8(%rbp,%rcx,4), %rax | MOV -0x8( %RBP, %RCX, 4 ),%RAX",
     "mov rax, qword ptr [rbp + 4*rcx - 8] | mov rax, QWORD PTR -8[rbp+rcx*4] | mov rax,[rbp][rcx*4]-8"),
    ("mov", "movl $-1, %eax | mov $0xffffffff,%eax", "mov eax, 4294967295 | mov eax, 0FFFFFFFFh"),
    ("mov", "movq %fs:40, %rdx | fs mov 0x28,%rdx", "mov rdx, qword ptr fs:[40] | mov rdx, QWORD PTR fs:0x28"),
    ("mov", "movl $table+4, %esi", "mov esi, OFFSET FLAT:table+4 | mov esi, offset table+4"),
    ("mov", "mov 16,%eax", "mov eax,DWORD PTR ds:0x10 | mov eax, dword ptr [16]"),
    ("movzx", "movzbl t+3(%rip), %eax | movzxb (t+3)(%rip),%eax", "movzx eax, BYTE PTR t[rip+3]"),
    ("movsx", "movswl %ax, %ecx | movsw %ax, %ecx", "movsx ecx, ax"),
    ("movsxd", "movslq (%rdi), %rax", "movsx rax, DWORD PTR [rdi] | movsxd rax, dword ptr [rdi]"),
    ("movq", "movq %xmm0, %rax | movd %xmm0, %rax", "movq rax, xmm0"),
    ("cdqe", "cltq", "cdqe"),
    ("shl", "sall %eax | shl $1,%eax", "sal eax | shl eax,1"),
    ("shr", "{nf} shrq %rcx, %rdx", "{nf} shr rdx, rcx, 1"),
    ("ccmpne", "ccmpneb {dfv=zf} $255, (%rax)", "ccmpne {dfv=zf} byte ptr [rax], -1"),
    ("shld", "shldl %eax, %ebx | shld %cl,%eax,%ebx", "shld ebx, eax, cl"),
    ("imul", "imull $3, %eax", "imul eax, eax, 3"),
    ("test", "testl (%rax), %ecx | test %ecx,(%rax)", "test dword ptr [rax], ecx"),
    ("xchg", "xchgl %ebx, %eax | xchg %eax,%ebx", "xchg ebx, eax"),
    ("cmovae", "cmovncl %eax, %ebx | cmovnb %eax,%ebx", "cmovae ebx, eax"),
    ("cmovl", "cmovl %eax, %ebx | cmovll %eax, %ebx", "cmovnge ebx, eax"),
    ("je", f"jz {SLOT}", f"je short {SLOT}"),
    ("jne", f"jne,pt {SLOT}", f"ds jnz {SLOT}"),
    ("stosd", "rep stosl | rep; stosl | rep stos %eax,%es:(%rdi)", "rep stosd | rep stos DWORD PTR es:[rdi],eax"),
    ("cmpsb", "repz cmpsb %es:(%rdi),%ds:(%rsi) | repe cmpsb", "rep cmpsb byte ptr [rsi], byte ptr es:[rdi]"),
    ("movsd", "movsl", "movsd | movs DWORD PTR es:[rdi],DWORD PTR ds:[rsi]"),
    ("fsubrp", "fsubp %st, %st(1) | fsubp", "fsubrp st(1), st | fsubrp"),
    ("fdiv", "fdiv %st(2), %st | fdiv %st(2)", "fdiv st, st(2)"),
    ("fdivr", "fdiv %st, %st(2)", "fdivr st(2), st"),
    ("fild", "fildll (%rax) | fildq (%rax)", "fild qword ptr [rax]"),
    ("fld", "fldt 8(%rsp)", "fld TBYTE PTR [rsp+8] | fld xword ptr [rsp + 8]"),
    ("fucompi", "fucomip %st(1), %st | fucompi", "fucompi st, st(1)"),
    ("cmpltsd", "cmpsd $1, %xmm0, %xmm1 | cmpltsd %xmm0, %xmm1", "cmpltsd xmm1, xmm0"),
    ("vcmpgeps", "vcmpps $13, %ymm0, %ymm1, %ymm2", "vcmpge_osps ymm2, ymm1, ymm0"),
    ("vpcmpnequb", "vpcmpub $4, %zmm0, %zmm1, %k1", "vpcmpnequb k1, zmm1, zmm0"),
    ("pclmulqdq", "pclmulhqhqdq %xmm0,%xmm1", "pclmulqdq xmm1, xmm0, 17"),
    ("pshufd", "pshufd $-1, %xmm0, %xmm1", "pshufd xmm1, xmm0, 255"),
    ("blendvps", "blendvps %xmm1, %xmm2", "blendvps xmm2, xmm1, xmm0"),
    ("vaddps", "vaddps {rz-sae}, %zmm0, %zmm1, %zmm2",
     "vaddps zmm2, zmm1, zmm0, {rz-sae} | vaddps zmm2,zmm1,zmm0{rz-sae}"),
    ("vmulpd", "vmulpd (%rax){1to8}, %zmm1, %zmm2 {%k3} {z} | vmulpd (%rax){1to8},%zmm1,%zmm2{%k3}{z}",
     "vmulpd zmm2 {k3} {z}, zmm1, qword ptr [rax]{1to8} | vmulpd zmm2{k3}{z},zmm1,QWORD BCST [rax]"),
    ("vcvtpd2ps", "vcvtpd2psy (%rax), %xmm0", "vcvtpd2ps xmm0, ymmword ptr [rax]"),
    ("nop", "nop | xchg %ax,%ax", "xchg ax,ax"),
    ("nop", "data16 cs nopw 0x0(%rax,%rax,1) | nopw %cs:(%rax,%rax)", "nop word ptr cs:[rax + rax]"),
    ("pause", "rep nop | pause", "pause"),
    ("ret", "rep ret | repz retq", "rep ret"),
    ("jmp", "bnd jmp *%rax | repne jmpq *%rax", "bnd jmp rax"),
    ("jmp", "jmp *.L4(,%rax,8)", "jmp [QWORD PTR .L4[0+rax*8]] | jmp qword ptr [8*rax + .L4]"),
    ("enter", "enter $16, $1", "enter 16, 1"),
    ("pushfq", "pushfq | pushf", "pushfq"),
    ("in", "in (%dx),%al | inb %dx, %al", "in al, dx"),
    # Symbols that look like registers and keywords.
    ("call", "call si", "call si"),
    ("call", "call byte", "call byte"),
    ("call", "call offset", "call offset"),
    ("mov", "movl ax(%rip), %eax", "mov eax, DWORD PTR ax[rip] | mov eax, dword ptr [rip + ax]"),
    ("lea", "leaq rdx(%rip), %rax", "lea rax, [rip + rdx] | lea rax, rdx[rip]"),
    ("mov", "movl $rax, %edi", "mov edi, offset rax"),
    ("lea", 'leaq "a, (b)+[c]"+8(%rip), %rax', 'lea rax, [rip + "a, (b)+[c]"+8]'),
]  # fmt: skip


@pytest.mark.parametrize(("opcode", "att", "intel"), SPELLINGS, ids=[row[1] for row in SPELLINGS])
def test_every_spelling_gives_the_same_rows(opcode, att, intel):
    shapes = [ISA.decode(text, ATT) for text in att.split(" | ")]
    shapes += [ISA.decode(text, INTEL) for text in intel.split(" | ")]
    assert shapes[0].opcode == opcode
    assert shapes[0].extension is not None
    assert [meaning(shape) for shape in shapes] == [meaning(shapes[0])] * len(shapes)


@pytest.mark.parametrize(
    ("text", "position", "expected"),
    [
        ("addl $1, %gs:-8(%rax,%rbx)", 0, {"kind": "memory", "type": "m32", "access": "readwrite", "segment": "gs",
                                           "base": "rax", "index_register": "rbx", "scale": 1, "displacement": -8}),
        ("leaq 8(%rax), %rax", 1, {"kind": "memory", "base": "rax", "displacement": 8}),
        ("incl (%rax)", 0, {"kind": "memory", "type": "m32", "access": "readwrite", "base": "rax", "displacement": 0}),
        ("inc (%rax)", 0, {"kind": "memory", "access": "readwrite", "base": "rax", "displacement": 0}),
        ("andb $0xf0, %al", 1, {"kind": "immediate", "access": "read", "value": -16}),
        ("andl $0xf0, %eax", 1, {"kind": "immediate", "access": "read", "value": 240}),
        ("movabsq $0xffffffff, %rax", 1, {"kind": "immediate", "access": "read", "value": 0xFFFFFFFF}),
        ("movabsq $0x1ffffffffffffffff, %rax", 1, {"kind": "immediate", "access": "read"}),
        ("cmpb $',', %al", 1, {"kind": "immediate", "access": "read", "value": 44}),
        ("movl $(4*8+1), %eax", 1, {"kind": "immediate", "access": "read", "value": 33}),
        ("call _f@8", 0, {"kind": "symbol", "access": "read", "symbol": "_f@8", "displacement": 0}),
        ("call f@PLT", 0, {"kind": "symbol", "access": "read", "symbol": "f", "displacement": 0,
                           "modifiers": '{"relocation":"plt"}'}),
        ("movl $a-b, %eax", 1, {"kind": "symbol", "access": "read", "symbol": "a", "displacement": 0,
                                "modifiers": '{"minus":"b"}'}),
        (f"jne {SLOT}", 0, {"kind": "label", "access": "read", "slot": 0}),
        ("vmovaps %zmm0, %zmm1 {%k1}", 0, {"kind": "register", "access": "readwrite", "register": "zmm1",
                                           "modifiers": '{"mask":"k1"}'}),
        ("vmovaps %zmm0, %zmm1 {%k1} {z}", 0, {"kind": "register", "access": "write", "register": "zmm1",
                                               "modifiers": '{"mask":"k1","zeroing":true}'}),
        ("addq %rax, %rbx, %r20", 0, {"kind": "register", "access": "write", "register": "r20"}),
    ],
)  # fmt: skip
def test_operands_are_taken_apart(text, position, expected):
    assert stated(ISA.decode(text, ATT).operands[position]) == expected


@pytest.mark.parametrize(
    ("text", "features", "vector_bits", "category"),
    [
        ("paddd %mm0, %mm1", "mmx", 64, "arithmetic"),
        ("paddd %xmm0, %xmm1", "sse2", 128, "arithmetic"),
        ("vpaddd %xmm0, %xmm1, %xmm2", "avx", 128, "arithmetic"),
        ("vpaddd %ymm0, %ymm1, %ymm2", "avx2", 256, "arithmetic"),
        ("vpaddd %ymm16, %ymm1, %ymm2", "avx512f avx512vl", 256, "arithmetic"),
        ("vpaddb %xmm0, %xmm1, %xmm2 {%k1}", "avx512bw avx512vl", 128, "arithmetic"),
        ("{evex} vpaddd %xmm0, %xmm1, %xmm2", "avx512f avx512vl", 128, "arithmetic"),
        ("vpternlogd $1, %xmm0, %xmm1, %xmm2", "avx512f avx512vl", 128, "logic"),
        ("vpdpbusd %xmm0, %xmm1, %xmm2", "avx512_vnni avx512vl", 128, "arithmetic"),
        ("{vex} vpdpbusd %xmm0, %xmm1, %xmm2", "avx_vnni", 128, "arithmetic"),
        ("vbroadcastss (%rax), %ymm0", "avx", 256, "load"),
        ("vbroadcastss %xmm0, %ymm0", "avx2", 256, "shuffle"),
        ("vpgatherqd %xmm2, (%rax,%ymm1,4), %xmm0", "avx2", 256, "load"),
        ("vaesenc %xmm0, %xmm1, %xmm2", "aes avx", 128, "crypto"),
        ("pminsd %xmm0, %xmm1", "sse4_1", 128, "arithmetic"),
        ("divsd %xmm0, %xmm1", "sse2", None, "divide"),
        ("cvttss2si %xmm0, %eax", "sse", None, "convert"),
        ("movss %xmm0, (%rax)", "sse", None, "store"),
        ("lock incl (%rax)", "base", None, "atomic"),
        ("xchgl %eax, (%rdi)", "base", None, "atomic"),
        ("tzcntl %eax, %ebx", "bmi1", None, "logic"),
        ("rep bsfl %eax, %ebx", "base", None, "logic"),
        ("sahf", "lahf_sahf", None, "move"),
        ("movq %r16, %rax", "apx_f", None, "move"),
        ("ccmpeq {dfv=of,sf} %rax, %rbx", "apx_f", None, "compare"),
    ],
)
def test_extension_width_and_category_follow_the_form(text, features, vector_bits, category):
    shape = ISA.decode(text, ATT)
    assert (json.loads(shape.features), shape.vector_bits, shape.category) == (features.split(), vector_bits, category)
    assert shape.extension == features.split()[0]


@pytest.mark.parametrize(
    ("text", "reads", "writes"),
    [
        ("addl %eax, %ebx", "", "flags"),
        ("incl %eax", "flags", "flags"),
        ("shll %cl, %eax", "flags", "flags"),
        ("sete %bl", "flags rbx", ""),
        ("divq %rcx", "rax rdx", "flags rax rdx"),
        ("mulxq %rax, %rbx, %rcx", "rdx", ""),
        ("pushq %rbx", "rsp", "memory rsp"),
        ("call f", "memory rsp", "memory rsp"),
        ("rep stosb", "flags memory rcx rdi", "memory rcx rdi"),
        ("mfence", "memory", "memory"),
        ("vaddps %zmm0, %zmm1, %zmm2 {%k2}", "k2", ""),
        ("vgatherdps (%rax,%zmm1,4), %zmm0 {%k1}", "k1", "k1"),
    ],
)
def test_effects_beyond_the_operands(text, reads, writes):
    shape = ISA.decode(text, ATT)
    assert (json.loads(shape.reads), json.loads(shape.writes)) == (reads.split(), writes.split())


@pytest.mark.parametrize("text", ["syscall", "ldmxcsr (%rax)", "vfuture %zmm0, %zmm1"])
def test_effects_that_are_not_known_are_none(text):
    assert ISA.decode(text, ATT).reads is None


def test_a_known_mnemonic_in_no_form_of_its_own_claims_nothing():
    shape = ISA.decode("blendvps xmm1, xmm0, 1", INTEL)
    assert (shape.extension, shape.reads, shape.operands[2].value) == (None, None, 1)


def test_an_unknown_mnemonic_is_kept_with_its_operands():
    shape = ISA.decode("vfutureq 8(%rax), %zmm1", ATT)
    assert (shape.opcode, shape.extension, shape.category) == ("vfutureq", None, None)
    assert [(each.kind, each.access) for each in shape.operands] == [("register", None), ("memory", None)]


@pytest.mark.parametrize(
    ("text", "flow", "call"),
    [
        ("call f@PLT", "call", Call("direct", "f", False)),
        ("callq *f@GOTPCREL(%rip)", "call", Call("direct", "f", False)),
        ("jmpq *__imp_Sleep(%rip)", "jump", Call("direct", "Sleep", True)),
        ("call *__imp_?f@@YAXXZ(%rip)", "call", Call("direct", "?f@@YAXXZ", False)),
        ("call *hook(%rip)", "call", Call("indirect", None, False)),
        ("call *hook", "call", Call("indirect", None, False)),
        ("jne f", "branch", Call("direct", "f", True)),
        ("notrack jmp *%rax", "jump", Call("indirect", None, True)),
        (f"jmp {SLOT}", "jump", None),
        ("retq $8", "return", None),
        ("ud2", "stop", None),
    ],
)
def test_flow_and_calls(text, flow, call):
    shape = ISA.decode(text, ATT)
    assert (shape.flow, shape.call) == (flow, call)


def test_padding_of_32_bit_code_is_a_nop_only_in_a_disassembly():
    text = "lea 0x0(%esi,%eiz,1),%esi"
    opcodes = [ISA.decode(text, Dialect(*each)).opcode for each in ((32, "att", True), (64, "att", True), (32, "att"))]
    assert opcodes == ["nop", "lea", "lea"]


@pytest.mark.parametrize(
    "text",
    ["mov %foo, %eax", "mov (%rax, %eax", "mov %eax,", "mov (%rax,%rbx,3), %eax", "mov $, %eax", "123 %eax", "",
     "vmovaps %zmm0, %zmm1 {q}", "mov *, %eax", "add " + "%eax," * 100_000, "mov $" + "(" * 100_000, "jmp %fs:"],
    ids=lambda text: text[:30],
)  # fmt: skip
def test_nonsense_is_refused(text):
    with pytest.raises(BadInstruction):
        ISA.decode(text, ATT)


def test_any_cut_of_a_statement_decodes_or_is_refused():
    decoded = 0
    for _, *columns in SPELLINGS:
        for text in " | ".join(columns).split(" | "):
            for cut in {text[:n].strip() for n in range(len(text))} | {
                text[:n] + text[n + 1 :] for n in range(len(text))
            }:
                for dialect in (ATT, INTEL):
                    try:
                        decoded += bool(ISA.decode(cut, dialect).opcode)
                    except BadInstruction:
                        continue
    assert decoded > 1000


@pytest.mark.parametrize(
    ("line", "dialect"),
    [
        ("\tmovq\t%rdi, %rax", ATT),
        (".L3: addl $1, %eax", Dialect(32, "att")),
        ("\tcltq", ATT),
        ("  add rax, qword ptr [rdi + 8]", INTEL),
        ("\tpush\tebp", Dialect(32, "intel")),
        ("\tadd r8, r9, #4", None),
        ("\tldr x0, [sp, #8]", None),
        ("  %rax = add i32 %eax, 1", None),
        ("\tadd %r8, %r9, %r10", None),
    ],
)
def test_recognition(line, dialect):
    assert ISA.syntax.recognise(line) == dialect


def test_registers_that_overlap_share_a_family():
    assert {ISA.registers[name].family for name in ("al", "ah", "ax", "eax", "rax")} == {"rax"}
    assert {ISA.registers[name].family for name in ("xmm17", "ymm17", "zmm17")} == {"zmm17"}
