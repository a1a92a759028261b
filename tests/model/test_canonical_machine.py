import pytest

from codegendb.ingest import isa as isas
from codegendb.ingest.isa.base import Dialect
from codegendb.model.canonical.machine import instruction


def canonical(text, isa="x86"):
    """Anonymous names follow a `|`."""
    statement, *anonymous = text.split(" | ")
    shape = isas.load(isa).decode(statement, Dialect(64, "att" if isa == "x86" else ""))
    shape.anonymous = tuple(anonymous)
    return instruction(shape)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("call f@PLT", "callq f"),
        ("call f.isra.0", "call f.isra.3"),
        ("call _ZN1a1f17h0123456789abcdefE", "call _ZN1a1f17hfedcba9876543210E"),
        ("addr32 call f", "call f"),
        ("data16 leaq x@tlsgd(%rip), %rdi", "lea x@TLSGD(%rip),%rdi"),
        ("leaq .LC1(%rip), %rax | .LC1", "leaq .LC7(%rip), %rax | .LC7"),
        ("leaq .LANCHOR0+16(%rip), %rax | .LANCHOR0+16", "leaq .LANCHOR1+48(%rip), %rax | .LANCHOR1+48"),
        ("leal L_.str-L0$pb(%eax), %eax | L_.str", "leal L_.str.2-L5$pb(%eax), %eax | L_.str.2"),
        ("addl $_GLOBAL_OFFSET_TABLE_+(.Ltmp0-.L0$pb), %ebx", "addl $_GLOBAL_OFFSET_TABLE_+(.Ltmp9-.L3$pb), %ebx"),
    ],
)
def test_noise_does_not_count(one, other):
    assert canonical(one) == canonical(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("call f", "call g"),
        ("movq f(%rip), %rax", "movq f@GOTPCREL(%rip), %rax"),
        ("incl (%rax)", "lock incl (%rax)"),
        ("incl (%rax)", "incq (%rax)"),
        ("jmp *%rax", "notrack jmp *%rax"),
        ("leaq .LC1(%rip), %rax | .LC1", "leaq .LC1+4(%rip), %rax | .LC1"),
        ("movl $(a-b)/4, %eax", "movl $(a-b)/8, %eax"),
        ("movl $a-b, %eax", "movl $a-c, %eax"),
        ("movabsq $0x1ffffffffffffffff, %rax", "movabsq $0x2ffffffffffffffff, %rax"),
        ("vmovaps %zmm0, %zmm1 {%k1}", "vmovaps %zmm0, %zmm1 {%k1} {z}"),
    ],
)
def test_a_real_difference_counts(one, other):
    assert canonical(one) != canonical(other)


def test_named_constants_and_addresses_of_aarch64():
    assert canonical("csel x0, x1, x2, cs", "aarch64") == canonical("csel x0, x1, x2, hs", "aarch64")
    assert canonical("csel x0, x1, x2, cs", "aarch64") != canonical("csel x0, x1, x2, lo", "aarch64")
    assert canonical("ldr x0, [x1, x2, lsl 3]", "aarch64") == canonical("ldr x0, [x1,x2,lsl #3]", "aarch64")
