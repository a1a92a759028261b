import pytest

from support import run_tool


def body(number, length=8):
    return "".join(f"addl ${number + step}, %eax\n" for step in range(length)) + "ret\n"


def assembly(functions, static=()):
    return ".text\n" + "".join(
        f"{f'.globl {name}' * (name not in static)}\n.type {name}, @function\n{name}:\n{code}.size {name}, .-{name}\n"
        for name, code in functions.items()
    )


def listed(changes):
    return {(each.path, each.name): each.status for each in changes}


RUST = "_ZN4demo5parse17h{}E"


@pytest.fixture(scope="module")
def diff(compare):
    old = {
        "clones.s": assembly(
            {"a.isra.0": body(1), "b.constprop.0": body(2), "b.constprop.1": body(3), "c": body(4), "d": body(5)}
        ),
        "deps/demo-0123456789abcdef.s": assembly(
            {RUST.format("1" * 16): body(10), RUST.format("2" * 16): body(11, 20)}
        ),
        "here.s": assembly(
            {"stays": body(20), "moves": body(21), "was": body(22), "init": body(23), "edit": body(24)}, {"init"}
        ),
        "there.s": assembly({"other": body(30), "stub": "ret\n"}),
        "before.s": assembly({"helper": body(40)}, {"helper"}),
        "cut.ll": "define void @whole() {\n  ret void\n}\ndefine void @lost() {\n  ret void\n}\n",
        "mended.ll": "define void @found() {\n  ret",
    }
    new = {
        "clones.s": assembly(
            {
                "a.isra.3": body(1),
                "b.constprop.0": body(3),
                "b.constprop.1": body(2),
                "c.llvm.123": body(4),
                "d.part.0": body(6),
            }
        ),
        "deps/demo-fedcba9876543210.s": assembly(
            {RUST.format("3" * 16): body(11, 21), RUST.format("4" * 16): body(10)}
        ),
        "here.s": assembly({"now": body(22), "stays": body(20), "empty": "ret\n"}),
        "there.s": assembly({"other": body(30), "moves": body(21), "init": body(33), "edit": body(25)}, {"init"}),
        "after.s": assembly({"helper": body(41)}, {"helper"}),
        "cut.ll": "define void @whole() {\n  ret void\n}\ndefine void @lost() {\n  ret",
        "mended.ll": "define void @found() {\n  ret void\n}\n",
    }
    return compare(old, new)


def test_each_function_finds_its_partner(diff):
    assert listed(diff.functions) == {
        ("clones.s", "d.part.0"): "changed",
        ("deps/demo-fedcba9876543210.s", RUST.format("3" * 16)): "changed",
        ("here.s", "now"): "renamed",
        ("there.s", "moves"): "renamed",
        ("there.s", "edit"): "changed",
        ("after.s", "helper"): "changed",
        ("here.s", "init"): "removed",
        ("there.s", "init"): "added",
        ("there.s", "stub"): "removed",
        ("here.s", "empty"): "added",
        ("cut.ll", "lost"): "unknown",
        ("mended.ll", "found"): "unknown",
    }
    assert diff.summary == {
        "changed": 4,
        "added": 2,
        "removed": 2,
        "renamed": 2,
        "unknown": 2,
        "minor": 0,
        "unchanged": 8,
    }


def test_a_move_or_rename_says_where_from(diff):
    causes = {each.name: [cause.text for cause in each.causes] for each in diff.functions}
    assert causes["now"] == ["was `was`"]
    assert causes["moves"] == ["moved from `here.s`"]
    assert causes["d.part.0"][-1] == "was `d`"


def test_statics_of_one_name_and_stripped_functions(compare, tmp_path):
    def library(name, extra, factor, order):
        units = {
            "one": f"static __attribute__((noinline)) int step(int x) {{ return x * {factor} + x / 7; }}",
            "two": "static __attribute__((noinline)) int step(int x) { return (x ^ 55) - x % 9; }",
        }
        for unit, text in units.items():
            (tmp_path / f"{unit}.c").write_text(f"{text}\nint {unit}(int x) {{ return step(x) + step(x + 1); }}\n")
        (tmp_path / "extra.c").write_text(extra)
        build = ("gcc", "-O2", "-shared", "-fPIC", "extra.c", *(f"{unit}.c" for unit in order))
        run_tool(*build, "-o", f"{name}.so", cwd=tmp_path)
        run_tool(*build, "-s", "-o", f"{name}-stripped.so", cwd=tmp_path)
        return {
            f"{kind}.so.{factor}": tmp_path / f"{name}{end}.so" for kind, end in (("full", ""), ("bare", "-stripped"))
        }

    old = library("old", "", 1001, ("one", "two"))
    new = library("new", "int extra(int x) { return x * 31; }", 1003, ("two", "one"))
    found = sorted((each.path, each.name[:4], each.status, each.causes[:1]) for each in compare(old, new).functions)
    assert [(*rest, [cause.text for cause in causes]) for *rest, causes in found] == [
        ("bare.so.1003", "extr", "added", []),
        ("bare.so.1003", "sub_", "changed", ["constant changed: `1001` -> `1003`"]),
        ("full.so.1003", "extr", "added", []),
        ("full.so.1003", "step", "changed", ["constant changed: `1001` -> `1003`"]),
    ]


def test_the_members_of_an_archive_that_did_not_open_are_unknown(compare, tmp_path):
    run_tool("gcc", "-c", "-x", "c", "-", "-o", "f.o", input="int f(void) { return 1; }", cwd=tmp_path)
    run_tool("ar", "rc", "lib.a", "f.o", cwd=tmp_path)
    diff = compare({"lib.a": tmp_path / "lib.a"}, {"lib.a": (tmp_path / "lib.a").read_bytes()[:40]})
    assert listed(diff.functions) == {("lib.a(f.o)", "f"): "unknown"}


def test_facts_that_a_cut_file_lost_are_no_change(compare):
    text = (
        "define i32 @same() #0 {{\n  call void @g() #0\n  ret i32 0\n}}\ndefine i32 @other() #0 {{\n  ret i32 {}\n}}\n"
    )
    whole, cut = text.format(1) + "attributes #0 = { nounwind }\n", text.format(2) + "define void @"
    assert listed(compare({"a.ll": whole}, {"a.ll": cut}).functions) == {
        ("a.ll", "same"): "unknown",
        ("a.ll", "other"): "changed",
    }


def test_data_and_aliases(compare):
    def module(number, first, target, last):
        return {
            "a.ll": f"""@table = constant [2 x i32] [i32 1, i32 {first}]
@steady = constant i32 7
@.str.{number} = private unnamed_addr constant [2 x i8] c"{first}\\00"
@f.count.{number} = internal global i32 0
@name = alias i32, ptr @{target}
@{last} = global i32 0
"""
        }

    diff = compare(module(3, 2, "table", "gone"), module(9, 5, "steady", "come"))
    assert {each.name: each.status for each in diff.symbols} == {
        "table": "changed",
        "name": "changed",
        "gone": "removed",
        "come": "added",
    }
    assert diff.differs
