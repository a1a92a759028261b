from codegendb.ingest.analysis.detect import detect
from codegendb.ingest.analysis.flow import Table, connect
from codegendb.ingest.analysis.no_return import never_returns
from codegendb.ingest.isa.base import Dialect
from codegendb.ingest.isa.shapes import decoder, with_anonymous
from codegendb.model.records import SLOT, Function
from codegendb.model.symbol_names import parent_of

X86 = decoder("x86", Dialect(64, "att"))


def connected(*statements, name="f", **known):
    """A statement is its text, or its text without the last operand and the idx of the label there."""
    function = Function(name, "x86")
    function.parent = parent_of(name)
    for statement in statements:
        if isinstance(statement, str):
            function.targets.append(None)
        else:
            function.targets.append(len(function.labels))
            function.labels.append((statement[1], "label"))
            statement = f"{statement[0]} {SLOT}"
        function.shapes.append(X86.decode(statement))
    connect(function, X86, **known)
    return function


def tail_calls(function):
    return [idx for idx, shape in enumerate(function.shapes) if shape.call and shape.call.is_tail]


def test_branches_end_blocks_and_calls_do_not():
    function = connected("call g", ("je", 3), "incl %eax", ("jne", 0), ("je", 5), "ret")
    assert function.block_starts == [0, 2, 3, 4, 5]
    assert function.successors == [[2, 1], [2], [0, 3], [4], []]


def test_a_call_that_never_returns_leads_nowhere():
    assert connected("call abort@PLT", "ret").successors == [[], []]
    assert never_returns("___stack_chk_fail") and never_returns("_ZSt20__throw_length_errorPKc")
    assert never_returns("_ZN4core9panicking18panic_bounds_check17h0123456789abcdefE")
    assert not never_returns("atexit") and not never_returns("__asan_report_load8_noabort")


def test_only_jumps_to_other_functions_are_tail_calls():
    function = connected("jne g", "js f.cold", ("je", None), "jmp *%rax")
    assert tail_calls(function) == [0, 3]
    assert function.successors == [[1], [2], [3], []]
    assert tail_calls(connected("jne f", "jmp g.cold", name="f.cold")) == [1]


def test_each_jump_finds_its_own_table_through_registers_and_spills():
    function = connected(
        "leaq A(%rip), %rbx",
        "leaq B(%rip), %rcx",
        "movq %rcx, 8(%rsp)",
        "movq 8(%rsp), %rdx",
        "jmp *(%rdx,%rdi,8)",
        "movq (%rbx,%rsi,8), %rax",
        "jmp *%rax",
        "call pick",
        "jmp *%rax",
        "ret",
        tables=[Table([7, 9], [0]), Table([5, 9, 5], [1])],
    )
    assert function.block_starts == [0, 5, 7, 9]
    assert function.successors == [[1, 3], [2, 3], [], []]
    assert tail_calls(function) == [8]


def test_a_computed_goto_leads_to_every_label_whose_address_is_taken():
    function = connected("jmp *%rax", "incl %eax", "jmp *%rcx", "ret", taken=[1, 3], tail_calls=[2], entries=[2])
    assert function.successors == [[1, 3], [2], [], []]
    assert tail_calls(function) == [2]


def test_variants_leave_the_shared_shape_alone():
    shape = X86.decode("leaq .LC0(%rip), %rdi")
    assert with_anonymous(shape, (".LC0",)) is with_anonymous(shape, (".LC0",))
    assert shape.anonymous == () and X86.decode("leaq .LC0(%rip), %rdi") is shape


def test_detection_goes_by_the_most_evidence():
    assert detect(["ldr x0, [x1, #8]", "stp x29, x30, [sp, #-16]!", "movl %eax, %ebx"]).isa == "aarch64"
    assert detect(["mov eax, dword ptr [rdi]"]).dialect.syntax == "intel"
    assert detect(["ret"]) is None
