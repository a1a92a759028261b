"""Each case is an old body, a new one, and the status or the cause that the pair must get."""

# ruff: noqa: E501

from itertools import permutations

import pytest

from support import run_tool

SAVING = "push {0}; mov {0}, rdi; call g; add rax, {0}; pop {0}; ret"
SPILLING = (
    "sub rsp, 24; mov [rsp+{}], rdi; mov [rsp+{}], rsi; call g; mov rax, [rsp+{}]; sub rax, [rsp+{}]; add rsp, 24; ret"
)
COUNTING = "xor eax, eax; mov {0}, edi; mov {1}, esi; 1: imul {1}, {0}; add eax, {1}; dec {0}; jnz 1b; ret"
LOADS = "loads in another order"
THIRD = [f"mov {r}, [rdi]; mov [rsi], {r}; ret" for r in ("rcx", "r8")]
THIRD_IN_GO = [f"mov {r}, [rdi]; mov [rsi], {r}; ret" for r in ("r8", "r9")]
returned = "another value in `{}`, which the caller may use".format
passed = "another value in `{}`, which a callee may use".format


def either_order(load):
    return f"mov eax, [rdi]; {load}; sub eax, ecx; ret", f"{load}; mov eax, [rdi]; sub eax, ecx; ret"


def calling(name):
    return [f"mov {r}, [rdi]; mov [rsi], {r}; jmp {name}" for r in ("r11", "rax")]


X86 = {
    "scratch": ("minor", "mov ecx, edi; imul ecx, esi; lea eax, [rcx+1]; ret", "mov r8d, edi; imul r8d, esi; lea eax, [r8+1]; ret"),
    "saved": ("minor", SAVING.format("rbx"), SAVING.format("r12")),
    "slots": ("minor", SPILLING.format(8, 16, 8, 16), SPILLING.format(16, 8, 16, 8)),
    "loop": ("minor", COUNTING.format("ecx", "r8d"), COUNTING.format("r8d", "ecx")),
    "schedule": ("minor", "mov eax, [rdi]; lea ecx, [rsi+1]; sub eax, ecx; ret", "lea ecx, [rsi+1]; mov eax, [rdi]; sub eax, ecx; ret"),
    "load_order": (LOADS, *either_order("mov ecx, [rsi]")),
    "one_address_twice": (LOADS, *either_order("mov ecx, [rdi]")),
    "variable_order": (LOADS, *either_order("mov ecx, [rip+v]")),
    "frame_load": ("minor", *either_order("mov ecx, [rsp+8]")),
    "constant_load": ("minor", *either_order("mov ecx, [rip+.LC0]")),
    "got_load": ("minor", *either_order("mov rcx, [rip+v@GOTPCREL]")),
    "shared_frame_load": (LOADS, *[f"sub rsp, 24; mov rdi, rsp; call g; {each}".replace("ret", "add rsp, 24; ret") for each in either_order("mov ecx, [rsp+8]")]),
    "narrow_second_result": (returned("rdx"), *[f"mov {a}, [rdi]; mov {b}, [rsi]; mov [r8], {a}; mov [r9], {b}; xor eax, eax; ret" for a, b in (("ecx", "edx"), ("edx", "ecx"))]),
    "second_float": (returned("zmm1"), *[f"movss {r}, [rdi]; movss [rsi], {r}; ret" for r in ("xmm1", "xmm2")]),
    "third_result": ("minor", *THIRD),
    "argument_after_a_gap": (passed("r8"), *[f"push rax; call g; mov {r}, [rax]; mov [rax+8], {r}; call h; pop rcx; ret" for r in ("r8", "r11")]),
    "vararg_count": (passed("rax"), *[f"mov {r}, 1; mov [rdi], {r}; jmp g" for r in ("eax", "r11d")]),
    "read_static_chain": (passed("r10"), *[f"mov {r}, [rdi]; mov [rsi], {r}; jmp g" for r in ("r10", "r11")]),
    "plain_callee": ("minor", *calling("g.isra.0")),
    "retpoline": (passed("r11"), *calling("__x86_indirect_thunk_r11")),
    "outlined": (passed("r11"), *calling("OUTLINED_FUNCTION_0")),
    "swift_callee": (passed("r11"), *calling('"$s4main1fyyF"')),
    "go.Method": (returned("r8"), *THIRD_IN_GO),
    "interrupt": (returned("r8"), *[each.replace("ret", "iretq") for each in THIRD_IN_GO]),
    "x87_order": ("changed", "fld1; fldz; ret", "fldz; fld1; ret"),
    "long_jump": ("changed", *[f"sub rsp, 24; mov [rsp], rdi; mov [rsp+8], rsi; call _setjmp; mov rdi, [rsp]; mov rsi, [rsp+8]; mov [rsp+{n}], rax; call g; add rsp, 24; ret" for n in (0, 8)]),
    "sum": ("minor", "lea eax, [rdi+rsi]; ret", "lea eax, [rsi+rdi]; ret"),
    "low_byte": ("minor", "cmp edi, esi; sete cl; movzx eax, cl; ret", "cmp edi, esi; sete r8b; movzx eax, r8b; ret"),
    "zeroing": ("minor", "xor ecx, ecx; sub ecx, edi; mov eax, ecx; ret", "xor r9d, r9d; sub r9d, edi; mov eax, r9d; ret"),
    "subtraction": ("changed", "mov eax, edi; sub eax, esi; ret", "mov eax, esi; sub eax, edi; ret"),
    "result": ("changed", "mov eax, edi; ret", "mov ecx, edi; ret"),
    "second_result": ("changed", "mov eax, 1; mov edx, edi; ret", "mov eax, 1; mov ecx, edi; ret"),
    "used_second_result": ("changed", "lea rdx, [rdi+1]; lea rax, [rdx+1]; ret", "lea rcx, [rdi+1]; lea rax, [rcx+1]; ret"),
    "argument": ("changed", "mov edi, 1; mov esi, 2; jmp g", "mov esi, 1; mov edi, 2; jmp g"),
    "tested_argument": ("changed", "mov rcx, [rdi]; mov [rsi], rcx; jmp g", "mov r8, [rdi]; mov [rsi], r8; jmp g"),
    "static_chain": ("changed", "mov r10, rdi; jmp g", "mov r11, rdi; jmp g"),
    "call_order": ("changed", "push rax; call g; call h; pop rcx; ret", "push rax; call h; call g; pop rcx; ret"),
    "store_order": ("stores or other effects in another order", "mov [rdi], edx; mov [rsi], ecx; ret", "mov [rsi], ecx; mov [rdi], edx; ret"),
    "load_past_store": ("changed", "mov eax, [rdi]; mov [rsi], edx; ret", "mov [rsi], edx; mov eax, [rdi]; ret"),
    "flags": ("changed", "cmp edi, 1; test esi, esi; sete al; ret", "test esi, esi; cmp edi, 1; sete al; ret"),
    "unsaved": ("changed", SAVING.format("rbx"), SAVING.format("r12").replace("push r12", "push rbx").replace("pop r12", "pop rbx")),
    "clobbered": ("changed", SAVING.format("rbx"), SAVING.format("r11")),
    "crossed_slots": ("changed", SPILLING.format(8, 16, 8, 16), SPILLING.format(16, 8, 8, 16)),
    "exposed_slots": ("changed", *[SPILLING.format(*each).replace("call", "lea rdi, [rsp+8]; call") for each in ((8, 16, 8, 16), (16, 8, 16, 8))]),
    "stack_arguments": ("changed", "push rdi; push rsi; call g; pop rcx; pop rcx; ret", "push rsi; push rdi; call g; pop rcx; pop rcx; ret"),
    "slot_under_a_call": ("changed", SPILLING.format(8, 16, 8, 16), SPILLING.format(-8, 16, -8, 16)),
    "second_time_round": ("changed", "mov eax, edi; mov ecx, edi; 1: add eax, ecx; dec esi; jnz 1b; ret", "mov eax, edi; mov ecx, edi; 1: add eax, eax; dec esi; jnz 1b; ret"),
    "high_byte": ("changed", "mov ecx, edi; movzx eax, cl; ret", "mov ecx, edi; movzx eax, ch; ret"),
    "system_call": ("same instructions, but not proved equal: the effects of `syscall` are not known", "mov r10, rcx; mov r8, r10; syscall; ret", "mov r11, rcx; mov r8, r11; syscall; ret"),
    "landing_pad": ("changed", *[f"push rbx; push r12; mov {a}, rdi; mov {b}, rsi; call g; lea rax, [{a}+2*{b}]; pop r12; pop rbx; ret; mov rdi, rbx; call abort" for a, b in (("rbx", "r12"), ("r12", "rbx"))]),
}  # fmt: skip
FRAMED = "stp x29, x30, [sp, #-32]!; mov x29, sp; str {0}, [sp, #16]; mov {0}, x0; bl g; add x0, x0, {0}; ldr {0}, [sp, #16]; ldp x29, x30, [sp], #32; ret"
AARCH64 = {
    "saved": ("minor", FRAMED.format("x19"), FRAMED.format("x20")),
    "scratch": ("minor", "ldr w8, [x0]; madd w0, w8, w1, w2; ret", "ldr w9, [x0]; madd w0, w9, w1, w2; ret"),
    "subtraction": ("changed", "sub w0, w0, w1; ret", "sub w0, w1, w0; ret"),
    "result_address": (passed("x8"), *[f"add {r}, x0, #8; str xzr, [{r}]; b g" for r in ("x8", "x9")]),
    "trap": ("changed", "mov w0, #1; hlt #0xf000", "mov w1, #1; hlt #0xf000"),
    "zero": ("changed", "str wzr, [x0]; ret", "str w8, [x0]; ret"),
    "write_back": ("changed", "ldr x8, [x0], #8; ldr x9, [x0]; sub x0, x8, x9; ret", "ldr x9, [x0]; ldr x8, [x0], #8; sub x0, x8, x9; ret"),
}  # fmt: skip
ARM = {
    "scratch": ("minor", *[f"push {{r4, r5}}; ldr {r}, [r0]; add r0, {r}, r1; pop {{r4, r5}}; bx lr" for r in ("r4", "r5")]),
    "literal": ("minor", "ldr r1, .L9; ldr r0, [r0]; add r0, r0, r1; bx lr; .L9: .word 77", "ldr r0, [r0]; ldr r1, .L9; add r0, r0, r1; bx lr; .L9: .word 77"),
    "vector_result": (returned("r2"), *[f"mul {r}, r0, r1; add r0, r0, {r}; bx lr" for r in ("r2", "r3")]),
    "hard_float_result": ("changed", *[f"vldr {r}, [r0]; vstr {r}, [r1]; bx lr" for r in ("s1", "s2")]),
    "hard_float_argument": ("changed", *[f"vldr {r}, [r0]; vstr {r}, [r1]; b g" for r in ("d1", "d2")]),
    "half": ("changed", "vmov r0, s0; bx lr", "vmov r0, s1; bx lr"),
    "predicated": ("changed", "cmp r0, #0; moveq r2, #1; mov r0, r2; bx lr", "cmp r0, #0; moveq r3, #1; mov r0, r3; bx lr"),
}  # fmt: skip
RISCV = {
    "scratch": ("minor", "lw a5,0(a0); subw a0,a5,a1; ret", "lw a4,0(a0); subw a0,a4,a1; ret"),
    "passed_through": (returned("a1"), *[f"addi {r},a2,1; sd {r},0(a3); ret" for r in ("a1", "a5")]),
    "subtraction": ("changed", "subw a0,a0,a1; ret", "subw a0,a1,a0; ret"),
}
JOINING = "%c = icmp eq i32 %x, %y; br i1 %c, label %a, label %b; a:; br label %j; b:; br label %j; j:; %r = phi i32 {}"
IR = {
    "flags": ("minor", "%r = add nsw i32 %x, %y", "%r = add i32 %x, %y"),
    "sum": ("minor", "%r = add i32 %x, %y", "%r = add i32 %y, %x"),
    "tail": ("minor", "%r = tail call i32 @g(ptr nonnull %p)", "%r = call i32 @g(ptr %p)"),
    "schedule": ("minor", "%a = mul i32 %x, 3; %b = load i32, ptr %p; %r = sub i32 %a, %b", "%b = load i32, ptr %p; %a = mul i32 %x, 3; %r = sub i32 %a, %b"),
    "phi": ("minor", JOINING.format("[1, %a], [%x, %b]"), JOINING.format("[%x, %b], [1, %a]")),
    "crossed_phi": ("changed", JOINING.format("[1, %a], [%x, %b]"), JOINING.format("[1, %b], [%x, %a]")),
    "subtraction": ("changed", "%r = sub i32 %x, %y", "%r = sub i32 %y, %x"),
    "twins": ("changed", "%a = call i32 @g(ptr %p); %b = call i32 @g(ptr %p); %r = sub i32 %a, %b", "%b = call i32 @g(ptr %p); %a = call i32 @g(ptr %p); %r = sub i32 %a, %b"),
    "call_order": ("changed", "%r = call i32 @g(ptr %p); %b = call i32 @h(ptr %p)", "%b = call i32 @h(ptr %p); %r = call i32 @g(ptr %p)"),
    "load_past_store": ("changed", "%r = load i32, ptr %p; store i32 %x, ptr @v", "store i32 %x, ptr @v; %r = load i32, ptr %p"),
    "volatile_order": ("changed", "%r = load volatile i32, ptr %p; %b = load volatile i32, ptr @v", "%b = load volatile i32, ptr @v; %r = load volatile i32, ptr %p"),
    "atomic_order": ("changed", "%r = load atomic i32, ptr %p acquire, align 4; %b = load i32, ptr @v", "%b = load i32, ptr @v; %r = load atomic i32, ptr %p acquire, align 4"),
    "promised_alignment": ("minor", *[f"%r = call i32 @g(ptr byval(i64) align 8 %p, ptr align {n} %p)" for n in (8, 32)]),
    **{word: ("changed", *[f"%r = call i32 @g(ptr noundef {word}({{ i64, i64 }}) align {n} %p)" for n in (8, 32)]) for word in ("byval", "byref", "sret", "inalloca", "preallocated")},
    "alignment_first": ("changed", *[f"%r = call i32 @g(ptr align {n} byval(i64) %p)" for n in (8, 32)]),
    "alignstack": ("changed", *[f"%r = call i32 @g([2 x i64] alignstack({n}) zeroinitializer)" for n in (8, 16)]),
    "alloca_order": ("changed", *[f"br label %b; b:; {a}; {b}; %r = call i32 @g(ptr %a, ptr %s)" for a, b in permutations(("%a = alloca i32", "%s = call ptr @llvm.stacksave()"))]),
    "alignment": ("changed", "%r = load i32, ptr %p, align 4", "%r = load i32, ptr %p, align 1"),
    "fast_math": ("changed", "%f = fadd float 1.0, 2.0; %r = fptosi float %f to i32", "%f = fadd nnan float 1.0, 2.0; %r = fptosi float %f to i32"),
    "shared_slot": ("changed", "%a = alloca i32; %b = alloca i32; store i32 %x, ptr %a; %r = load i32, ptr %a", "%a = alloca i32; %b = alloca i32; store i32 %x, ptr %a; %r = load i32, ptr %b"),
}  # fmt: skip
MACHINE = ".globl {0}\n.type {0}, %function\n{0}:\n{1}\n.size {0}, .-{0}\n"
FILES = {
    "x86.s": (X86, ".intel_syntax noprefix\n.section .rodata\n.LC0: .long 7\n.text\n", MACHINE),
    "aarch64.s": (AARCH64, ".arch armv8-a\n", MACHINE),
    "arm.s": (ARM, ".arch armv7-a\n.syntax unified\n.arm\n", MACHINE),
    "riscv.s": (RISCV, '.attribute arch, "rv64gc"\n', MACHINE),
    "ir.ll": (IR, "", "define i32 @{0}(i32 %x, i32 %y, ptr %p) {{\n{1}\nret i32 %r\n}}\n"),
}


@pytest.fixture(scope="module")
def diff(compare):
    def tree(side):
        return {
            path: header
            + "".join(form.format(f"f_{name}", case[side].replace("; ", "\n")) for name, case in cases.items())
            for path, (cases, header, form) in FILES.items()
        }

    return compare(tree(1), tree(2))


@pytest.mark.parametrize(("path", "name"), [(path, name) for path, (cases, *_) in FILES.items() for name in cases])
def test_status(diff, path, name):
    [change] = [each for each in diff.functions if (each.path, each.name) == (path, f"f_{name}")]
    wanted = FILES[path][0][name][0]
    assert change.status == ("minor" if wanted == "minor" else "changed")
    assert change.causes and wanted in (change.status, *[cause.text for cause in change.causes])


def test_minor_changes_are_ranked_last(diff):
    statuses = [change.status for change in diff.functions]
    assert statuses == sorted(statuses, key=lambda status: status == "minor")


def test_windows_passes_arguments_in_other_registers(compare):
    def tree(register):
        body = f"pushq %rsi\nmovq (%rcx), {register}\nmovq {register}, 8(%rcx)\ncallq g\npopq %rsi\nretq\n"
        return {"elf.s": f".type f, @function\nf:\n{body}", "coff.s": f".def f; .scl 2; .type 32; .endef\nf:\n{body}"}

    statuses = {change.path: change.status for change in compare(tree("%rsi"), tree("%r11")).functions}
    assert statuses == {"elf.s": "changed", "coff.s": "minor"}


def test_rust_returns_in_more_registers(compare):
    def tree(body):
        text = ".intel_syntax noprefix\n" + MACHINE
        return {
            "mangled.s": text.format("_ZN1a1f17h0123456789abcdefE", body),
            "plain.s": text.format("f", body) + '.ident "rustc version 1.80.0"\n',
        }

    assert [change.causes[0].text for change in compare(*map(tree, THIRD)).functions] == [returned("rcx")] * 2


def test_padding_in_an_object_does_not_hinder_the_proof(compare, tmp_path):
    def tree(first, second):
        body = COUNTING.format(first, second).replace("1:", ".p2align 3; 1:")
        text = ".intel_syntax noprefix\n" + MACHINE.format("f", body)
        run_tool("clang", "--target=x86_64-linux-gnu", "-c", "-x", "assembler", "-", "-o", tmp_path / "f.o", input=text)
        return {"f.o": (tmp_path / "f.o").read_bytes()}

    [change] = compare(tree("r9d", "r8d"), tree("ecx", "esi")).functions
    assert (change.status, change.growth) == ("minor", 1)  # the new side has a `nop`


def test_a_long_function_needs_no_recursion(compare):
    def tree(register):
        steps = f"addl %esi, {register}\ntestl {register}, {register}\nje 1f\nincl {register}\n1:\n" * 600
        values = "".join(f"%v{n + 1} = add {'nsw' * (register == '%ecx')} i32 %v{n}, 1\n" for n in range(1200))
        return {
            "a.s": f"f:\nmovl %edi, {register}\n{steps}movl {register}, %eax\nret\n",
            "a.ll": f"define i32 @f(i32 %v0) {{\n{values}ret i32 %v1200\n}}\n",
        }

    assert [change.status for change in compare(tree("%ecx"), tree("%r8d")).functions] == ["minor", "minor"]
