"""Causes carry the reasons that real compilers gave."""

import json
import re

import pytest

import codegendb
from support import build, index

LOOPS = """void first(float *restrict a, float *restrict b, int n) {
  for (int i = 1; i < n; i++) b[i] = b[i - 1] * b[i];
  for (int i = 1; i < n; i++) a[i] = a[i - %d] * 0.5f + 1;
  for (int i = 1; i < n; i++) b[i] = b[i - 1] + a[i];
}
"""
CALLS = """namespace text { %s int parse(const char *p) { int n = 0; while (*p > 47) n = n * 10 + *p++; return n; } }
int area(const char *a, const char *b) { return text::parse(a) * text::parse(b) + 1; }
"""
MAIN = "int main(void) { return 0; }"


def changes(tmp_path, commands, *sources, name="a.c", **options):
    for number, source in enumerate(sources):
        out = build(tmp_path / str(number), {name: source, "main.c": MAIN}, *commands)
        db = index(tmp_path, out, **options).db
    with codegendb.open(db) as database:
        return {each["name"]: each for each in json.loads(database.report(database.diff(), "json"))["functions"]}


def compiling(compiler, flags="", name="a.c"):
    return f"{compiler} -O3 -g -fsave-optimization-record {flags} -c {name} -o out/a.o"


@pytest.mark.parametrize(
    ("compiler", "words"),
    [("clang-14", "dependen|reduction"), ("clang-22", "unsafe dependent"), ("gcc", "dependence")],
)
@pytest.mark.parametrize("then", ["", "gcc out/a.o main.c -o out/app", "ar rc out/liba.a out/a.o"])
def test_the_loop_that_was_lost_is_the_one_named(tmp_path, compiler, words, then):
    commands = [compiling(compiler), *([then, "rm out/a.o"] if then else [])]
    [first] = changes(tmp_path, commands, LOOPS % 0, "\n" * 7 + LOOPS % 1).values()
    assert re.fullmatch(rf"no longer vectorised: [^;]*({words})[^;]*a.c:10\); was 128-bit", first["causes"][0])
    assert {each["source_line"] for each in first["reasons"]} == {10}


def test_what_held_a_loop_back_before(tmp_path):
    cause = changes(tmp_path, [compiling("clang-22")], LOOPS % 1, LOOPS % 0)["first"]["causes"][0]
    assert cause.startswith("now vectorised: 4 lanes") and "before, unsafe dependent" in cause


def test_moved_lines_are_no_change(tmp_path):
    assert changes(tmp_path, [compiling("clang-22")], LOOPS % 1, "\n\n" + LOOPS % 1) == {}


def test_the_record_of_another_object_is_not_used(tmp_path):
    commands = [
        compiling("clang-22").replace("out/a.o", "out/a-other.o"),
        "clang-22 -O3 -g -c a.c -o out/a.o",
        "rm out/a-other.o",
    ]
    first = changes(tmp_path, commands, LOOPS % 0, LOOPS % 1)["first"]
    assert (first["causes"][0], first["reasons"]) == ("no longer vectorised (was 128-bit)", [])


@pytest.mark.parametrize(
    ("compiler", "reason"),
    [
        ("clang-22", "noinline function attribute"),
        ("clang-22 --target=arm64-apple-macos", "noinline function attribute"),
        ("g++", "function not inlinable"),
    ],
)
def test_lost_inlining(tmp_path, compiler, reason):
    sources = CALLS % "", CALLS % "__attribute__((noinline))"
    found = changes(tmp_path, [compiling(compiler, name="a.cpp")], *sources, name="a.cpp")
    [area] = [each for name, each in found.items() if "area" in name]
    assert f"`text::parse` no longer inlined: {reason}" in area["causes"]
    assert area["reasons"][0]["kind"] == "missed"


def test_spills_are_counted_in_a_binary(tmp_path):
    def source(count):
        sums = " ".join(f"s{n} = s{n} * a[i] ^ s{(n + 1) % count};" for n in range(count))
        names = [f"s{n}" for n in range(count)]
        return f"""long mix(long *a, long n) {{ long {", ".join(f"{each} = a[{n}]" for n, each in enumerate(names))};
          for (long i = 0; i < n; i++) {{ {sums} }}
          return {" + ".join(names)}; }}"""

    mix = changes(tmp_path, [compiling("clang-22")], source(3), source(30))["mix"]
    assert re.fullmatch(r"spills 0 -> \d+: \d+ spills and \d+ reloads in the loop \(a.c:2\)", mix["alerts"][0])
    causes = changes(tmp_path / "gcc", [compiling("gcc")], source(3), source(30))["mix"]["causes"]
    assert any(each.startswith("stack accesses in loops 0 -> ") for each in causes)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (4, 2, "unrolled by 2 (a.c:3); was by 4"),
        (4, 1, "no longer unrolled: was by 4 (a.c:3)"),
        (1, 8, "now unrolled: by 8 (a.c:3)"),
    ],
)
def test_unrolling(tmp_path, old, new, cause):
    source = "long f(long x, long n) {\n#pragma unroll %d\nfor (long i = 0; i < n; i++) x = (x ^ i) * x;\nreturn x; }"
    found = changes(tmp_path, [compiling("clang-22")], source % old, source % new)["f"]["causes"]
    assert cause in found


def test_under_full_lto_the_vectoriser_ran_before_the_link(tmp_path):
    link = "clang-19 -O3 -flto -fuse-ld=lld -shared -fsave-optimization-record out/a.o -o out/liba.so"
    commands = [compiling("clang-19", "-flto -fPIC"), link, "rm out/a.o"]
    cause = changes(tmp_path, commands, LOOPS % 0, LOOPS % 1)["first"]["causes"][0]
    assert re.fullmatch(r"no longer vectorised: unsafe dependent[^;]*a.c:3\); was 128-bit", cause)


def test_both_of_rustcs_records_give_reasons(tmp_path, monkeypatch):
    monkeypatch.setenv("RUSTC_BOOTSTRAP", "1")  # for -Z
    source = "#[no_mangle] pub fn mix(v: &mut [u32], mut k: u32) { for x in v { %s *x ^= k; } }"
    command = "rustc -Awarnings --crate-type=lib -O -g -Cremark=all -Zremark-dir=out --emit=obj a.rs -o out/a.o"
    mix = changes(tmp_path, [command], source % "", source % "k = k.wrapping_mul(*x) >> 3;", name="a.rs")["mix"]
    assert len(list((tmp_path / "1/out").glob("*.opt.yaml"))) > 1
    assert mix["causes"][0].startswith("no longer vectorised: ") and mix["reasons"][0]["pass"] == "loop-vectorize"
