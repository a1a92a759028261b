"""Functions pair through another signature, a clone's suffix or an ABI tag, and stripped ones by what they hold."""

import pytest

from support import build

SOURCE = """void use(void *); int other(int);
namespace app {
%s __attribute__((noinline)) int load(%s n) { char buffer[%d]; use(buffer); if (!n) throw 1; return other(n); }
int user(int n) { return load(n) + 1; }
}
"""


@pytest.fixture
def built(compare, tmp_path):
    def diff_of(sources, command, name="a.cc"):
        return compare(*(build(tmp_path / str(n), {name: each}, command) for n, each in enumerate(sources)))

    return diff_of


@pytest.mark.parametrize("output", ["-S -o out/a.s", "-c -o out/a.o", "-fPIC -shared -Wl,-Bsymbolic -o out/a.so"])
def test_another_signature_does_not_hide_a_regression(built, output):
    diff = built([SOURCE % ("", "int", 16), SOURCE % ("", "unsigned", 4096)], f"g++ -O2 a.cc {output}")
    [load] = [each for each in diff.functions if each.status != "renamed" and "cold" not in each.name]
    assert (load.status, load.old.name, load.name) == ("changed", "_ZN3app4loadEi", "_ZN3app4loadEj")
    assert [cause.kind for cause in load.alerts] == ["frame"]
    assert "was `app::load(int)`" in [cause.text for cause in load.causes]


@pytest.mark.parametrize("command", ["g++ -O2 -c a.cc -o out/a.o", "clang++ -O2 -S -emit-llvm a.cc -o out/a.ll"])
def test_another_abi_tag_is_no_change(built, command):
    sources = [SOURCE % (f'[[gnu::abi_tag("{tag}")]]', "int", 16) for tag in ("v190", "v220")]
    assert built(sources, command).functions == []


def test_a_function_whose_cold_part_has_another_name_jumps_where_it_did(built):
    diff = built(
        [SOURCE % ("", "int", 16), SOURCE % ("", "unsigned", 16)],
        "g++ -O2 -fPIC -shared -Wl,-Bsymbolic a.cc -o out/a.so",
    )
    assert [each.status for each in diff.functions] == ["renamed", "renamed"]


def test_a_call_to_a_clone_is_the_call_that_it_was(compare):
    text = ".globl f\nf:\ncall {0}\nincl %eax\nret\n.type {0}, @function\n{0}:\nleal {1}(%rdi), %eax\nret\n"
    diff = compare({"a.s": text.format("step", 1)}, {"a.s": text.format("step.isra.0", 2)})
    assert [(each.old.name, each.name) for each in diff.functions] == [("step", "step.isra.0")]


def test_two_overloads_that_go_are_not_paired_with_one_that_comes(built):
    old = "int f(int n) { return n * 3; } int f(char n) { return n ^ 5; }"
    diff = built([old, "int f(long n) { return n / 7; }"], "g++ -O2 -c a.cc -o out/a.o")
    assert sorted(each.status for each in diff.functions) == ["added", "removed", "removed"]


STRIPPED = """int puts(const char *), chdir(const char *), sync_all(void), fill(char *, int);
#define STATIC static __attribute__((noinline))
STATIC int enter(int n) { puts("entering"); %(more)s chdir("/srv"); puts("entered"); return n + 1; }
STATIC int gather(int n) { char room[8192]; puts("gathering"); %(more)s n = fill(room, n); puts("gathered"); return n; }
int run(int n) { return %(first)s(%(second)s(n)) * 3; }
"""


def test_stripped_functions_pair_by_their_strings_and_not_by_the_order_of_their_calls(built):
    old = STRIPPED % {"more": "", "first": "enter", "second": "gather"}
    new = STRIPPED % {"more": "n += sync_all();", "first": "gather", "second": "enter"}
    diff = built([old, new], "gcc -O2 -fPIC -shared -s a.c -o out/a.so", "a.c")
    assert [each.status for each in diff.functions] == ["changed"] * 3
    assert not [cause for each in diff.functions for cause in each.causes if cause.is_alert or cause.kind == "string"]
