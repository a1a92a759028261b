"""Noise changes no fingerprint, and all that is real does."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from codegendb.model.canonical import ir as canonical_ir

# Coarser than the product's lexer, and written apart from it.
TOKEN = re.compile(r';[^\n]*|[%@!c]?"[^"]*"|[-+\w.$%@!#]+:?|\S')
GAPS = [" ", " ", "\n", "\t ", "\n\n    ", ' ; a "comment } define %x !1\n', " /* { */ "]


@pytest.fixture(scope="module")
def original(read, tour):
    return read(tour).fingerprints


@settings(max_examples=40)
@given(st.randoms(use_true_random=True), st.sampled_from([GAPS, [" "], ["\n"]]))
def test_spacing_and_comments(read, tour, original, random, gaps):
    tokens = [token for token in TOKEN.findall(tour) if token[0] != ";"]
    out = read("".join(token + random.choice(gaps) for token in tokens))
    assert (out.diagnostics, out.fingerprints) == ([], original)


@settings(max_examples=40)
@given(st.randoms(use_true_random=True))
def test_breaking_a_few_printed_lines(read, tour, original, random):
    gaps = [match.end() for match in TOKEN.finditer(tour) if match[0][0] != ";"]
    for at in sorted(random.sample(gaps, 3), reverse=True):
        tour = tour[:at] + random.choice([*GAPS, "\n          "]) + tour[at:]
    out = read(tour)
    assert (out.diagnostics, out.fingerprints) == ([], original)


@settings(max_examples=25)
@given(st.text(st.sampled_from("ab7 ;%{}!:=é"), max_size=6), st.integers(1, 5000))
def test_renaming_and_renumbering(read, tour, original, prefix, shift):
    local = r"(?<!\d)%(?!struct|eax)([a-z]+)"
    text = re.sub(r"(?m)^([a-z]+):", rf'"{prefix}_\1":', re.sub(local, rf'%"{prefix}_\1"', tour))
    for pattern in (r"(?<=!)\d+(?!\")(?=[,)} \n])", r"(?<=#)\d+", r"(?<=@\.str\.)\d+"):
        text = re.sub(pattern, lambda number: str(int(number[0]) + shift), text)
    out = read(text.replace("%struct.pair", f"%struct.pair.{shift}"))
    assert (out.diagnostics, out.fingerprints) == ([], original)


@settings(max_examples=40)
@given(st.data())
def test_a_changed_operand(read, tour, original, data):
    code = slice(tour.index("define"), tour.index("declare"))
    numbers = list(re.compile(r"(?<=[\w\[,] )-?\d+(?=[, \n])").finditer(tour, code.start, code.stop))
    number = data.draw(st.sampled_from(numbers))
    other = int(number[0]) + data.draw(st.integers(1, 100))
    out = read(f"{tour[: number.start()]}{other}{tour[number.end() :]}")
    assert out.errors == []
    assert len(out.fingerprints.items() - original.items()) == 1


@pytest.mark.parametrize(
    ("old", "new", "changed"),
    [
        ("50%d", "51%d", {"names", "shared"}),
        ("type { i8, i64 }", "type { i16, i64 }", {"sum", "route", "box"}),
        ("[3 x i16]", "[4 x i16]", {"box"}),
        ("load i32", "load volatile i32", {"sum"}),
        ("acq_rel monotonic", "seq_cst monotonic", {"shared"}),
        ("%total, %value", "%value, %total", {"sum"}),
        ("label %exit, label %loop", "label %loop, label %exit", {"sum"}),
        ('"x86-64"', '"znver4"', {"sum"}),
        ("{ cold }", "{ noinline }", {"shared"}),
        ("i32 0, i32 100", "i32 0, i32 101", {"sum"}),
        ("(@route, %other)", "(@route, %match)", {"steps"}),
        ('names", align 16', 'names", align 32', {"names"}),
        ("internal thread_local", "internal", {"box"}),
        ("ptr @sum", "ptr @route", {"twin"}),
        ("personality ptr @unwinder", "personality ptr @print", {"shared"}),
    ],
)
def test_a_real_change_shows_where_it_matters(read, tour, original, old, new, changed):
    assert {name for name, _ in read(tour.replace(old, new)).fingerprints.items() - original.items()} == changed


def function(read, body, header="void @f(ptr %p)", module=""):
    return read(f"{module}\ndefine {header} {{\n  {body}\n  ret void\n}}\n")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("call void @g(ptr nocapture noundef %p)", "call void @g(ptr noundef captures(none) %p)"),
        ("call void @g(ptr nocapture sret(i8) align 1 %p)", "call void @g(ptr sret(i8) align 1 captures(none) %p)"),
        ("call void @g() argmemonly readonly", "call void @g() memory(argmem: read)"),
        ("call void @g() readnone", "call void @g() memory(none)"),
        (
            "call void @g() memory(read, inaccessiblemem: none)",
            "call void @g() memory(read, inaccessiblemem: none, target_mem0: none, target_mem1: none)",
        ),
        ('call void @g() "a"="false" cold nounwind', "call void @g() nounwind cold"),
        ("call void @llvm.lifetime.end.p0i8(i64 4, i8* %p)", "call void @llvm.lifetime.end.p0(ptr %p)"),
        ("store void ({ i8 }*)* null, void ({ i8 }*)** %p", "store ptr null, ptr %p"),
        ("store i8 0, i8 addrspace(1)* %p", "store i8 0, ptr addrspace(1) %p"),
        ("%v = load i16** %p", "%v = load ptr, ptr %p"),
        ("%v = getelementptr inbounds i16* %p, i8 1", "%v = getelementptr inbounds i16, ptr %p, i8 1"),
        ("store i8 0, i8* getelementptr ([2 x i8], [2 x i8]* @g, i64 0, i64 0)", "store i8 0, ptr @g"),
        ("store <2 x i8> <i8 3, i8 3>, ptr %p", "store <2 x i8> splat (i8 3), ptr %p"),
        ("store double 1.0, ptr %p", "store double 0x3FF0000000000000, ptr %p"),
        ("call void @g.llvm.123()", 'call void @"g.llvm.9"()'),
        ("call void @_ZN1a1b17h0123456789abcdefE()", "call void @_ZN1a1b17hfedcba9876543210E()"),
        ("store ptr @tag.3, ptr @tag.4", "store ptr @tag.9, ptr @tag.7"),
    ],
)
def test_two_spellings_of_one_thing(read, old, new):
    assert function(read, old).fingerprints == function(read, new).fingerprints


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("call void @g(ptr nonnull byval(i8) %p, ptr %p)", "call void @g(ptr byval(i8) %p, ptr nonnull %p)"),
        ("store ptr @tag, ptr @tag.1", "store ptr @tag, ptr @tag"),
        ("%v = getelementptr i16* %p, i8 1", "%v = getelementptr i32* %p, i8 1"),
        ("store <2 x i8> <i8 3, i8 4>, ptr %p", "store <2 x i8> splat (i8 3), ptr %p"),
        ("store i8 0, ptr getelementptr (i8, ptr @g, i64 10)", "store i8 0, ptr @g"),
        ("call void @g() memory(argmem: read)", "call void @g() memory(read)"),
        ("call void @llvm.write_register(metadata !0)", "call void @llvm.write_register(metadata !1)"),
    ],
)
def test_two_things_that_look_alike(read, old, new):
    module = '!0 = !{!"sp"}\n!1 = !{!"fp"}'
    assert function(read, old, module=module).fingerprints != function(read, new, module=module).fingerprints


def test_anonymous_constants_count_by_contents_even_in_a_ring(read):
    def fingerprint(first, second, value):
        module = f"{first} = private constant ptr {second}\n"
        module += f"{second} = private constant {{ptr, i8}} {{ptr {first}, i8 {value}}}"
        return function(read, f"store ptr {first}, ptr %p", module=module).fingerprints

    assert fingerprint("@0", "@1", 1) == fingerprint("@alloc_f00d", "@anon.ab.3", 1) != fingerprint("@0", "@1", 2)


@pytest.mark.parametrize(
    ("old", "new", "is_minor"),
    [
        ("%v = add i8 1, 2", "%v = add nuw nsw i8 1, 2", True),
        ("call void @g(ptr %p)", "tail call void @g(ptr align 4 dereferenceable(8) nonnull %p) nounwind", True),
        ("%v = load i8, ptr %p", "%v = load i8, ptr %p, !range !0", True),
        ("%v = load i8, ptr %p", "%v = load i8, ptr %p, !nontemporal !0", False),
        ("%v = load i8, ptr %p, align 1", "%v = load i8, ptr %p, align 2", False),
        ("call void @g(i8 zeroext 1)", "call void @g(i8 signext 1)", False),
        ("call void @g()", "musttail call void @g()", False),
        ("%v = fneg float 1.0", "%v = fneg nnan float 1.0", False),
    ],
)
def test_essence_of_an_instruction(read, old, new, is_minor):
    before, after = (function(read, text, module="!0 = !{i8 1}").functions["f"].shapes[0] for text in (old, new))
    assert canonical_ir.instruction(before) != canonical_ir.instruction(after)
    assert (canonical_ir.essence(before) == canonical_ir.essence(after)) == is_minor


@pytest.mark.parametrize(
    ("header", "is_minor"),
    [
        ("void @f(ptr noalias readonly %p) local_unnamed_addr nounwind memory(read)", True),
        ("void @f(ptr %p) sspstrong", False),
        ("void @f(ptr byval(i8) %p)", False),
        ("fastcc void @f(ptr %p)", False),
    ],
)
def test_essence_of_a_header(read, header, is_minor):
    before, after = function(read, "").functions["f"], function(read, "", header).functions["f"]
    assert canonical_ir.header(before) != canonical_ir.header(after)
    assert (canonical_ir.header_essence(before) == canonical_ir.header_essence(after)) == is_minor
