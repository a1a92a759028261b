"""Each case is an old body, a new one, and the status that the pair must get. A semicolon parts the statements."""

# ruff: noqa: E501

import pytest

from support import run_tool

SAVING = "push {0}; mov {0}, rdi; call g; add rax, {0}; pop {0}; ret"
SPILLING = (
    "sub rsp, 24; mov [rsp+{}], rdi; mov [rsp+{}], rsi; call g; mov rax, [rsp+{}]; sub rax, [rsp+{}]; add rsp, 24; ret"
)
COUNTING = "xor eax, eax; mov {0}, edi; mov {1}, esi; 1: imul {1}, {0}; add eax, {1}; dec {0}; jnz 1b; ret"
X86 = {
    "scratch": ("minor", "mov ecx, edi; imul ecx, esi; lea eax, [rcx+1]; ret", "mov edx, edi; imul edx, esi; lea eax, [rdx+1]; ret"),
    "saved": ("minor", SAVING.format("rbx"), SAVING.format("r12")),
    "slots": ("minor", SPILLING.format(8, 16, 8, 16), SPILLING.format(16, 8, 16, 8)),
    "loop": ("minor", COUNTING.format("ecx", "r8d"), COUNTING.format("r8d", "ecx")),
    "schedule": ("minor", "mov eax, [rdi]; mov ecx, [rsi]; sub eax, ecx; ret", "mov ecx, [rsi]; mov eax, [rdi]; sub eax, ecx; ret"),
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
    "store_order": ("changed", "mov [rdi], edx; mov [rsi], ecx; ret", "mov [rsi], ecx; mov [rdi], edx; ret"),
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
    "system_call": ("changed", "mov r10, rcx; mov r8, r10; syscall; ret", "mov r11, rcx; mov r8, r11; syscall; ret"),
    "landing_pad": ("changed", *[f"push rbx; push r12; mov {a}, rdi; mov {b}, rsi; call g; lea rax, [{a}+2*{b}]; pop r12; pop rbx; ret; mov rdi, rbx; call abort" for a, b in (("rbx", "r12"), ("r12", "rbx"))]),
}  # fmt: skip
FRAMED = "stp x29, x30, [sp, #-32]!; mov x29, sp; str {0}, [sp, #16]; mov {0}, x0; bl g; add x0, x0, {0}; ldr {0}, [sp, #16]; ldp x29, x30, [sp], #32; ret"
AARCH64 = {
    "saved": ("minor", FRAMED.format("x19"), FRAMED.format("x20")),
    "scratch": ("minor", "ldr w8, [x0]; madd w0, w8, w1, w2; ret", "ldr w9, [x0]; madd w0, w9, w1, w2; ret"),
    "subtraction": ("changed", "sub w0, w0, w1; ret", "sub w0, w1, w0; ret"),
    "zero": ("changed", "str wzr, [x0]; ret", "str w8, [x0]; ret"),
    "write_back": ("changed", "ldr x8, [x0], #8; ldr x9, [x0]; sub x0, x8, x9; ret", "ldr x9, [x0]; ldr x8, [x0], #8; sub x0, x8, x9; ret"),
}  # fmt: skip
ARM = {
    "scratch": ("minor", "ldr r2, [r0]; add r0, r2, r1; bx lr", "ldr r3, [r0]; add r0, r3, r1; bx lr"),
    "half": ("changed", "vmov r0, s0; bx lr", "vmov r0, s1; bx lr"),
    "predicated": ("changed", "cmp r0, #0; moveq r2, #1; mov r0, r2; bx lr", "cmp r0, #0; moveq r3, #1; mov r0, r3; bx lr"),
}  # fmt: skip
RISCV = {
    "scratch": ("minor", "lw a5,0(a0); subw a0,a5,a1; ret", "lw a4,0(a0); subw a0,a4,a1; ret"),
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
    "alignment": ("changed", "%r = load i32, ptr %p, align 4", "%r = load i32, ptr %p, align 1"),
    "fast_math": ("changed", "%f = fadd float 1.0, 2.0; %r = fptosi float %f to i32", "%f = fadd nnan float 1.0, 2.0; %r = fptosi float %f to i32"),
    "shared_slot": ("changed", "%a = alloca i32; %b = alloca i32; store i32 %x, ptr %a; %r = load i32, ptr %a", "%a = alloca i32; %b = alloca i32; store i32 %x, ptr %a; %r = load i32, ptr %b"),
}  # fmt: skip
MACHINE = ".globl {0}\n.type {0}, %function\n{0}:\n{1}\n.size {0}, .-{0}\n"
FILES = {
    "x86.s": (X86, ".intel_syntax noprefix\n", MACHINE),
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
    assert change.status == FILES[path][0][name][0]
    assert change.causes


def test_minor_changes_are_ranked_last(diff):
    statuses = [change.status for change in diff.functions]
    assert statuses == sorted(statuses, key=lambda status: status == "minor")


def test_windows_passes_arguments_in_other_registers(compare):
    def tree(register):
        body = f"subq $40, %rsp\ncallq g\nmovq (%rax), {register}\nmovq {register}, 8(%rax)\naddq $40, %rsp\njmp h\n"
        return {"elf.s": f".type f, @function\nf:\n{body}", "coff.s": f".def f; .scl 2; .type 32; .endef\nf:\n{body}"}

    statuses = {change.path: change.status for change in compare(tree("%r8"), tree("%r10")).functions}
    assert statuses == {"elf.s": "minor", "coff.s": "changed"}


def test_padding_in_an_object_does_not_hinder_the_proof(compare, tmp_path):
    def tree(first, second):
        body = COUNTING.format(first, second).replace("1:", ".p2align 3; 1:")
        text = ".intel_syntax noprefix\n" + MACHINE.format("f", body)
        run_tool("clang", "--target=x86_64-linux-gnu", "-c", "-x", "assembler", "-", "-o", tmp_path / "f.o", input=text)
        return {"f.o": (tmp_path / "f.o").read_bytes()}

    [change] = compare(tree("r9d", "r8d"), tree("ecx", "edx")).functions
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
