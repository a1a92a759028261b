"""A cause says no more than the two sides show."""

import random
import re

import pytest

import codegendb
from support import build, index, need, run_tool


def diff_of(tmp_path, name, sources, *commands, **options):
    for number, source in enumerate(sources):
        db = index(tmp_path, build(tmp_path / str(number), {name: source}, *commands), **options).db
    with codegendb.open(db) as database:
        return database.diff()


def texts(changes):
    return {change.name: [cause.text for cause in change.causes] for change in changes}


def kinds(change):
    return {cause.kind for cause in change.causes}


CHECKSUM = """unsigned fold(const unsigned char *p, int n) {
  unsigned sum = 7;
  while (n--)
    sum = (sum << 5 ^ sum >> 3) * 31 + *p++;
  return sum | 1;
}
"""
COPY = CHECKSUM.replace("fold", "copy")
USER = "unsigned fold(const unsigned char *, int), copy(const unsigned char *, int); int send(unsigned);\n"


@pytest.mark.parametrize("flags", ["", "-g"])
def test_a_function_that_the_edit_creates_was_not_inlined_before(tmp_path, flags):
    old = "int send(unsigned);\n" + CHECKSUM.replace("fold", "frame").replace("sum | 1", "send(sum | 1) + 1")
    new = f"int send(unsigned);\n__attribute__((noinline)) static {CHECKSUM}"
    new += "unsigned frame(const unsigned char *p, int n) { return send(fold(p, n)) + 1; }\n"
    found = texts(diff_of(tmp_path, "a.c", (old, new), f"gcc -O2 {flags} -c a.c -o out/a.o").functions)
    assert "calls `fold` in place of code like it" in found["frame"]
    assert not any("inlined" in text for text in found["frame"])


@pytest.mark.parametrize("flags", ["", "-g"])
def test_a_callee_in_another_unit_is_not_inlined_by_code_that_looks_like_it(tmp_path, flags):
    (tmp_path / "fold.c").write_text(CHECKSUM)
    main = "int frame(const unsigned char *p, int n) { return send(%s(p, n)) + 1; }\n"
    sources = (
        USER + main % "fold",
        USER.replace(", copy(const unsigned char *, int)", "") + f"static {COPY}" + main % "copy",
    )
    link = f"gcc -O2 {flags} -fPIC -shared -Wl,-Bsymbolic a.c ../fold.c -o out/liba.so"
    found = texts(diff_of(tmp_path, "a.c", sources, link).functions)["frame"]
    assert "no longer calls `fold`" in found and not any("inlined" in text for text in found)


@pytest.mark.parametrize("inlines", [False, True])
def test_a_helper_that_two_functions_inline_does_not_make_one_inline_the_other(tmp_path, inlines):
    source = f"int send(unsigned);\nstatic inline __attribute__((always_inline)) {CHECKSUM}"
    source += "__attribute__((noipa)) unsigned wrap(const unsigned char *p, int n) {\n  return fold(p, n);\n}\n"
    source += "int frame(const unsigned char *p, int n) {\n  return send(%s(p, n)) + 1;\n}\n"
    sources = source % "wrap", source % "fold"
    [frame] = diff_of(tmp_path, "a.c", sources, "gcc -O2 -g -c a.c -o out/a.o", inlines=inlines).functions
    assert "no longer calls `wrap`" in texts([frame])["frame"] and "inlined" not in kinds(frame)


def test_overloads_count_together_under_the_name_that_shows_them(tmp_path):
    source = "void log(int), log(char), log(long); void f() { %s }"
    bodies = ["log(1); log('a'); log(2);", "log(1); log(2);"]
    found = diff_of(tmp_path, "a.cc", [source % each for each in bodies], "g++ -O1 -fno-builtin -c a.cc -o out/a.o")
    assert texts(found.functions) == {"_Z1fv": ["calls to `log` 3 -> 2"]}


def ir_change(compare, old, new):
    [change] = compare({"a.ll": old}, {"a.ll": new}).functions
    return change.status, [cause.text for cause in change.causes]


MERGE = """define i32 @f(i32 %a, i32 %b) {{
top:
  %c = icmp {}
  br i1 %c, label %left, label %right
left:
  br label %join
right:
  br label %join
join:
  %r = phi i32 {}
  %m = call i32 @llvm.umin.i32({})
  %s = add {} i32 %m, 1
  ret i32 %s
}}
declare i32 @llvm.umin.i32(i32, i32)
"""
FIRST = ("sgt i32 %a, %b", "[ %a, %left ], [ 4, %right ]", "i32 %r, i32 %b", "")


@pytest.mark.parametrize(
    ("part", "text", "status", "cause"),
    [
        (0, "slt i32 %b, %a", "minor", "compares mirrored"),
        (0, "slt i32 %a, %b", "changed", "`icmp`: `sgt` -> `slt`"),
        (0, "sgt i32 %b, %a", "changed", "operands of `icmp` swapped"),
        (0, "sle i32 %a, %b", "changed", "`icmp`: `sgt` -> `sle`"),
        (1, "[ 4, %right ], [ %a, %left ]", "minor", "phi entries in another order"),
        (1, "[ 5, %right ], [ %a, %left ]", "changed", "constant changed: `4` -> `5`"),
        (1, "[ 4, %left ], [ %a, %right ]", "changed", "same instructions, but the data flow may differ"),
        (2, "i32 %b, i32 %r", "minor", "instructions or commutative operands reordered"),
        (3, "nuw", "minor", "inferred flags or attributes differ"),
    ],
)
def test_forms_of_one_instruction_in_ir(compare, part, text, status, cause):
    edited = (*FIRST[:part], text, *FIRST[part + 1 :])
    assert ir_change(compare, MERGE.format(*FIRST), MERGE.format(*edited)) == (status, [cause])


def test_what_is_minor_in_ir_makes_no_hunk_beside_a_change(compare):
    new = MERGE.format("slt i32 %b, %a", "[ 4, %right ], [ %a, %left ]", FIRST[2], "nuw").replace(
        "ret i32 %s", "ret i32 0"
    )
    [change] = compare({"a.ll": MERGE.format(*FIRST)}, {"a.ll": new}, function="f").functions
    assert [row.new.text for hunk in change.hunks for row in hunk if row.differs] == ["ret i32 0"]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("void @f(i64 %a)", "void @f(i32 %a)", "signature: `i64` -> `i32`"),
        ("void @f()", "void @f() personality ptr @p", "attributes gained `personality ptr @p`"),
    ],
)
def test_a_header_in_ir(compare, old, new, cause):
    text = "define %s {\n  ret void\n}\ndeclare i32 @p(...)\n"
    assert ir_change(compare, text % old, text % new) == ("changed", [cause])


def test_a_phi_of_another_type_has_no_other_constant(compare):
    text = "define void @f() {\na:\n  br label %%b\nb:\n  %%p = phi %s, %%a ]\n  ret void\n}\n"
    assert ir_change(compare, text % "i1 [ false", text % "i32 [ 0")[1] == ["`phi`: `i1` -> `i32`"]


def test_numbers_that_went_to_other_instructions_did_not_change(compare):
    text = "define i64 @f(i64 %%n) {\n  %%a = %s, %%n\n  %%b = and i64 %%a, %s\n  ret i64 %%b\n}\n"
    assert ir_change(compare, text % ("lshr i64 93", 1), text % ("shl i64 1", 93))[1] == [
        "gained 1 `shl`; lost 1 `lshr`"
    ]


SWITCH = """const char *f(unsigned n) {
  switch (n) { case 0: return "a"; case 1: return "bb"; case 2: return "c"; }
  return 0;
}"""


@pytest.mark.parametrize("output", ["-S -o out/a.s", "-S -emit-llvm -o out/a.ll", "-c -o out/a.o"])
def test_no_cause_quotes_a_placeholder_or_a_digest(tmp_path, output):
    for flags in ("-fPIC", "-fno-pic"):  # the first makes a table of distances, and the second one of addresses
        db = index(tmp_path, build(tmp_path / flags, {"a.c": SWITCH}, f"clang-19 -O2 {flags} a.c {output}")).db
    with codegendb.open(db) as database:
        [change] = database.diff().functions
    said = [f"{cause.text} {cause.facts}" for cause in change.causes]
    assert "constant" in kinds(change)
    assert not [each for each in said if re.search(r"\?|#[0-9a-f]{6}|\((string|constant) ", each)]


def test_a_float_and_a_vector_have_no_bytes_to_compare(compare):
    text = '.globl f\nf:\n%s .LC0(%%rip), %%xmm0\nret\n.section .rodata.cst%d,"aM",@progbits,%d\n.LC0:\n.long %s\n'
    old, new = text % ("mulss", 4, 4, "0x3f000000"), text % ("mulps", 16, 16, ", ".join(["0x3f000000"] * 4))
    assert "constants changed (1 gone, 1 new)" in texts(compare({"a.s": old}, {"a.s": new}).functions)["f"]


def test_each_string_is_set_against_the_one_in_its_place(tmp_path):
    source = 'void say(const char *); void f(void) { say("%s"); say("keep"); say("%s"); }'
    sources = source % ("ebb", "keep"), source % ("flow", "flow")
    found = diff_of(tmp_path, "a.c", sources, "gcc -O0 -c a.c -o out/a.o")
    assert texts(found.functions)["f"] == [
        'string changed: `"ebb"` -> `"flow"`',
        'string changed: `"keep"` -> `"flow"`',
    ]


@pytest.mark.parametrize("compiler", ["arm-none-eabi-gcc -mcpu=cortex-m4", "clang --target=thumbv7em-none-eabi"])
def test_a_peripherals_address_is_no_float(tmp_path, compiler):
    source = (
        "void f(int v) { *(volatile int *)%s = v; }\nvolatile int *const ports[] = {(void *)0x40020014, (void *)%s};"
    )
    sources = (source % (each, each) for each in ("0x40011804", "0x40013c04"))
    diff = diff_of(tmp_path, "a.c", sources, f"{compiler} -Os -c a.c -o out/a.o")
    assert texts(diff.symbols)["ports"] == [
        "initialiser changed at byte 4 (read as uint32): `0x40011804` -> `0x40013c04`"
    ]
    assert not re.search(r"\d\.\d", str(texts(diff.functions)["f"]))


def test_a_float_has_the_digits_that_tell_it_from_its_neighbour(tmp_path):
    sources = (f"float f(float x) {{ return x * {each}f; }}" for each in ("1.0000001", "1.0000002"))
    diff = diff_of(tmp_path, "a.c", sources, "gcc -O2 -c a.c -o out/a.o")
    assert texts(diff.functions)["f"] == ["constant changed: `1.0000001` -> `1.0000002`"]


@pytest.mark.parametrize("flags", ["-s", "-s -rdynamic"])
def test_a_value_in_a_section_is_given_at_its_own_offset_or_not_at_all(tmp_path, flags):
    source = """__attribute__((used)) static int late = %d; const char *named = "x"; int early[4] = {1, 2, 3, 4};
    int main(int n, char **v) { return early[n] + *named; }"""
    diff = diff_of(tmp_path, "a.c", (source % 71, source % 72), f"gcc -O0 -no-pie {flags} a.c -o out/a")
    run_tool("objcopy", "-O", "binary", "-j", ".data", tmp_path / "1/out/a", tmp_path / "data")
    offset = (tmp_path / "data").read_bytes().index(bytes([72, 0, 0, 0]))
    [said] = [cause.text for each in diff.sections for cause in each.causes]
    value = f" at byte {offset} (read as int32): `71` -> `72`"
    assert said.removesuffix(value) == "bytes changed outside any function or symbol"


@pytest.mark.parametrize(
    ("tail", "causes"),
    [
        ("leaq .Lnext+7(%rip), %rax", None),
        ("nop", ['the bytes after the string `"good morning"` changed, and may be no part of it']),
    ],
)
def test_text_after_a_string_is_not_taken_for_part_of_it(tmp_path, tail, causes):
    source = """.globl main, other\n.type main, @function\nmain:\nleaq .Lgreeting(%rip), %rax\nret\n.size main, .-main
    .type other, @function\nother:\n{}\nret\n.size other, .-other
    .section .rodata\n.Lgreeting: .string "good morning"\n.Lnext: .string "nobody reads"\n.section .note.GNU-stack\n"""
    sources = source.format("leaq .Lnext(%rip), %rax"), source.format(tail)
    assert texts(diff_of(tmp_path, "a.s", sources, "gcc a.s -o out/a").functions).get("main") == causes


GO = """package main

type shape interface{ area() int }
type box struct{ w, h int }

//go:noinline
func (b *box) area() int { return b.w * b.h }

//go:noinline
func edited(n int) int { %s }

//go:noinline
func made() shape { return &box{2, 3} }

//go:noinline
func chosen() func(int) int { return later }
func later(n int) int       { return n - 9 }

//go:noinline
func boxed(n int) interface{} { return %s(n) }

//go:noinline
func scaled(n int) int { return n*3 + 0x470000 } // a number that lies among the program's constants

var kept []interface{}

func main() { kept = append(kept, made(), boxed(edited(chosen()(scaled(made().area()))))) }
"""


@pytest.mark.parametrize("flags", [[], ["-ldflags=-s -w"]])
def test_go_code_that_only_moved_is_unchanged(tmp_path, flags, monkeypatch):
    monkeypatch.setenv("CGO_ENABLED", "0")
    longer = "for i := 0; i < n; i++ { println(i, n/(i+3), i*n) }; return n"
    sources = GO % ("return n + 4", "int"), GO % (longer, "int64")
    diff = diff_of(tmp_path, "a.go", sources, f"go build {' '.join(map(repr, flags))} -o out/a a.go")
    found = texts([each for each in diff.functions if each.status == "changed"])
    assert found.keys() == {"main.edited", "main.boxed"}
    assert found["main.boxed"] == ["type changed: `int` -> `int64`"]
    assert [each.name for each in diff.symbols if "data_size" not in kinds(each)] == []


def statics(seed, is_new):
    """Returns the source, and the functions that turn from one variable to its neighbour in the new build."""
    choose = random.Random(seed)
    lines, turned = [], set()
    for n in range(100, 130):
        kind, turns = choose.choice(["long long", "long long", "int", "double"]), choose.random() < 0.3
        used = f"{'b' if turns and is_new else 'a'}{n}"
        lines.append(f"static __attribute__((used)) {kind} a{n} = 1{n}, b{n} = 2{n};")
        lines.append(f"__attribute__((used)) static int f{n}(int x) {{ {used} += x; return {used} * 3{n}; }}")
        turned |= {f"f{n}"} if turns else set()
    return "\n".join([*lines, "int main(void) { return 0; }"]), turned


@pytest.mark.parametrize("compiler", ["arm-linux-gnueabihf-gcc -marm", "aarch64-linux-gnu-gcc", "gcc"])
@pytest.mark.parametrize("seed", [1, 2])
def test_a_stripped_function_that_turns_to_the_next_static_is_listed(tmp_path, compiler, seed):
    (old, turned), (new, _) = statics(seed, False), statics(seed, True)
    commands = f"{compiler} -O2 -funwind-tables a.c -o whole", f"{need('llvm-strip')} whole -o out/a"
    diff = diff_of(tmp_path, "a.c", (old, new), *commands)
    symbols = re.findall(r"(?m)^(\w+) t (f\d+)$", run_tool("llvm-nm", tmp_path / "1" / "whole"))
    names = {f"sub_{int(address, 16):x}": name for address, name in symbols}
    assert {names.get(each.name) for each in diff.functions} == turned
