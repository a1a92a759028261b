import json

import pytest

FRAME = "%S = type {{ i8, [4 x double] }}\ndefine void @f() {{\n  {}\n  ret void\n}}\n"


@pytest.fixture
def shape(read):
    return lambda text: read(FRAME.format(text)).functions["f"].shapes[0]


@pytest.mark.parametrize(
    ("text", "type"),
    [
        ("fcmp fast olt <vscale x 2 x double> undef, undef", "<vscale x 2 x i1>"),
        ("extractelement <2 x ptr addrspace(3)> undef, i8 0", "ptr addrspace(3)"),
        ("extractvalue %S undef, 1, 2", "double"),
        ("insertvalue <{i8,i8}> undef, i8 1, 0", "<{ i8, i8 }>"),
        ("alloca i32, i64 4, align 4, addrspace(5)", "ptr addrspace(5)"),
        ("alloca i8*", "i8**"),
        ("getelementptr i8, ptr null, <2 x i64> zeroinitializer", "<2 x ptr>"),
        ("getelementptr %S, %S addrspace(1)* null, i64 0, i32 1, i64 3", "double addrspace(1)*"),
        ("getelementptr %S* null, i64 0, i32 1", "[4 x double]*"),
        ("load i16** null", "i16*"),
        ("atomicrmw volatile usub_sat ptr null, i16 1 seq_cst", "i16"),
        ("cmpxchg i8* null, i8 0, i8 1 seq_cst", "i8"),
        ("va_arg ptr null, x86_fp80", "x86_fp80"),
        ("call i32 (i8*, ...)* @g(i8* null, i8 1)", "i32"),
        ("call i32 (i8)* @g(i64 1)", "i32 (i8)*"),
        ("call i32 (i8)* (i64)* @g(i64 1)", "i32 (i8)*"),
        ('call target("spirv.Image", void, 1) @g()', 'target("spirv.Image", void, 1)'),
        ("fence acquire", "void"),
    ],
)
def test_result_type(shape, text, type):
    assert shape(text).type == type


def test_a_modern_call_that_returns_a_function_pointer(read):
    text = 'source_filename = "a.c"\n' + FRAME.format("%p = call void ()* @g()")
    assert read(text).functions["f"].shapes[0].type == "void ()*"


@pytest.mark.parametrize(
    ("literal", "value"),
    [
        ("i8 255", -1),
        ("i1 true", 1),
        ("i64 -9223372036854775808", -(2**63)),
        ("i128 18446744073709551616", None),
        ("i99999 " + "9" * 5000, None),
        ("i32 u0x10", 16),
        ("i32 s0xFF", -1),
        ("float -1.25e+01", -12.5),
        ("double 0x3FF8000000000000", 1.5),
        ("double 0x7FF8000000000000", None),
        ("half 0xH3E00", 1.5),
        ("bfloat 0xR3FC0", 1.5),
        ("x86_fp80 0xKBFFFC000000000000000", -1.5),
        ("x86_fp80 0xK3FFFC000000000000001", None),
        ("fp128 0xL00000000000000003FFF800000000000", 1.5),
        ("ppc_fp128 0xM3FF80000000000000000000000000000", 1.5),
    ],
    ids=lambda each: str(each)[:40],
)
def test_immediate(shape, literal, value):
    [operand] = shape(f"freeze {literal}").operands
    assert (operand.kind, operand.text, operand.value) == ("immediate", literal.split()[1], value)


@pytest.mark.parametrize(
    "constant",
    [
        "getelementptr inbounds inrange(-16, 8) ({ [3 x ptr] }, ptr @g, i32 0, i32 0, i32 2)",
        "inttoptr (i64 sub nsw (i64 ptrtoint (ptr @g to i64), i64 1) to ptr)",
        "ptrauth (ptr @g, i32 2)",
        "dso_local_equivalent @g",
        "not_invented_yet (ptr @g)",
    ],
)
def test_constant_expression_as_an_argument(shape, constant):
    _, operand = shape(f"call void @h(ptr noundef align 8 {constant})").operands
    assert (operand.kind, operand.text, operand.symbol) == ("constant", constant, "g")
    assert json.loads(operand.modifiers) == {"attributes": ["noundef", "align 8"]}


def test_only_musttail_is_a_tail_call(shape):
    assert [shape(f"{marker} call void @g()").call.is_tail for marker in ("tail", "musttail")] == [False, True]


def test_memory_operands_say_what_happens_there(shape):
    value, pointer = shape("store i8 1, ptr @g, align 2").operands
    assert (value.access, pointer.access, pointer.modifiers) == ("read", "write", '{"align":2}')


def test_vector_bits_follow_the_data_layout(read):
    text = 'target datalayout = "p:32:32"\n' + FRAME.format("freeze <4 x ptr> undef\nfreeze <vscale x 4 x i8> undef")
    assert [shape.vector_bits for shape in read(text).functions["f"].shapes] == [128, None, None]


def test_unknown_flags_and_opcodes_are_stored_as_written(read):
    out = read(FRAME.format("%a = add brand_new i8 1, 2\n  call void @f()\n  frobnicate i8 %a, 3"))
    added, _, unknown, _ = out.functions["f"].shapes
    assert added.flags == '["brand_new"]'
    assert (unknown.opcode, unknown.type, [each.kind for each in unknown.operands]) == (
        "frobnicate",
        None,
        ["value", "immediate"],
    )
    assert out.diagnostics == [(5, "warning", "unknown opcode 'frobnicate': stored as written")]


def test_unnamed_results_and_blocks_take_the_next_numbers(read):
    text = "define i8 @0(i8) {\n add i8 %0, 1\n call void @0()\n br label %3\n"
    text += "%9 = freeze i8 %2\n br label %10\n ret i8 %9}"
    function = read(text).functions["0"]
    assert function.labels == [(0, "1"), (3, "3"), (5, "10")]
    assert function.refs == ["[-1]", None, "[1]", "[3,0]", "[2]", "[3]"]


def test_a_value_may_share_its_name_with_a_type(read):
    out = read('%0 = type { i8 }\ndefine i8 @f(%0 %0) {\n  %"a" = extractvalue %0 %0, 0\n  ret i8 %a\n}\n')
    assert (out.diagnostics, out.functions["f"].refs) == ([], ["[0,-1]", "[0]"])


@pytest.mark.parametrize("gap", [" ", "\n"])
def test_a_comment_stays_with_its_instruction(read, gap):
    out = read(FRAME.format(f'call void asm ";", ""() ; 5% of !1\n  ; alone\n  freeze{gap}i8 0'))
    assert out.functions["f"].comments == ["5% of !1", None, None]


def test_braces_in_a_header_are_not_the_body(read):
    out = read("define { void ()*, {} } @f.cold.1({ i8 } %a) prefix { i8 } { i8 1 } !note !{} { unreachable }")
    [function] = out.functions.values()
    assert (function.signature, function.parent, len(function.shapes)) == ("{ void ()*, {} } ({ i8 })", "f", 1)


def test_pasted_instructions_are_one_function(read):
    out = read(
        "loop:\n  %i = phi i8 [ 0, %entry ], [ %n, %loop ]\n  %n = add i8 %i, 1\n  br i1 %c, label %loop, label %x\n"
    )
    assert (out.diagnostics, out.functions["<toplevel>"].successors) == ([], [[0]])


OLD_DEBUG_INFO = {
    "3.2": """!1 = metadata !{i32 7, i32 2, metadata !2, null}
!2 = metadata !{i32 786443, metadata !3, i32 5, i32 0, metadata !4, i32 0}
!3 = metadata !{i32 786478, i32 0, metadata !4, metadata !"f", metadata !"f", metadata !"", metadata !4, i32 5}
!4 = metadata !{i32 786473, metadata !"a.c", metadata !"/src", null}""",
    "3.4": """!1 = metadata !{i32 7, i32 2, metadata !2, null}
!2 = metadata !{i32 786443, metadata !4, metadata !3, i32 5, i32 0, i32 0}
!3 = metadata !{i32 786478, metadata !4, null, metadata !"f", metadata !"f", metadata !"", i32 5, null}
!4 = metadata !{metadata !"a.c", metadata !"/src"}""",
    "3.6": r"""!1 = !MDLocation(line: 7, column: 2, scope: !2)
!2 = !{!"0xb\005\000\000", !4, !3}
!3 = !{!"0x2e\00f\00f\00\005\000\001", !4, null}
!4 = !{!"a.c", !"/src"}""",
    "3.7": """!1 = !DILocation(column: 2, scope: !3, line: 7, isImplicitCode: true)
!3 = !DISubprogram(name: "f", file: !4000000000, line: 5, isDefinition: true, function: void ()* @f)
!4000000000 = !DIFile(filename: "a.c", directory: "/src")""",
}


@pytest.mark.parametrize("version", OLD_DEBUG_INFO)
def test_old_debug_information(read, version):
    function = read(f"define void @f() {{\n  ret void, !dbg !1\n}}\n{OLD_DEBUG_INFO[version]}\n").functions["f"]
    assert (function.sources, function.source_file, function.source_line) == ([("a.c", 7, 2, None)], "a.c", 5)


def test_a_location_that_stands_inline(read):
    body = "define void @f() {\n  ret void, !dbg !DILocation(line: 7, column: 2, scope: !3)\n}\n"
    assert read(body + OLD_DEBUG_INFO["3.7"]).functions["f"].sources == [("a.c", 7, 2, None)]


def test_a_value_may_be_named_like_clangs_types(read):
    body = "  %struct.a = add i8 %x, 1\n  %b = add i8 %struct.a, 1\n  %c = add i8 %struct.a, 1\n  ret i8 %c\n"
    out = read(f"define i8 @f(i8 %x) {{\n{body}}}\n")
    assert (out.diagnostics, out.functions["f"].refs) == ([], ["[0,-1]", "[1,0]", "[2,0]", "[2]"])
