"""References compare by what they name, places are not numbers, and constants count whole."""

import json

import pytest

import codegendb
from support import cli, index, run_tool, write_tree

KEEP = "#define KEEP __attribute__((noinline, used))\n"
CORTEX_M = "arm-linux-gnueabihf-gcc -mthumb -mfloat-abi=soft -fno-pie -no-pie -nostdlib -static -Wl,--build-id=none"


@pytest.fixture
def night(tmp_path):
    """Builds `source` with each of two texts for its `?`, and gives the diff. The command leaves one file, `out`."""

    def compared(source, choices, command, name="a.c", files=None):
        for side, choice in zip(("old", "new"), choices, strict=True):
            folder = write_tree(tmp_path / side, {name: source.replace("?", choice), **(files or {})})
            run_tool(*command.split(), name, "-o", "out.s" if " -S" in command else "out", cwd=folder)
            indexed = index(tmp_path, folder, snapshot=side)
        compared.indexed = indexed
        with codegendb.open(indexed.db) as database:
            return database.diff()

    return compared


def listed(changes, *statuses):
    return {each.name: each.status for each in changes if each.status in statuses or not statuses}


def causes(change):
    return [cause.text for cause in change.causes]


GATE = (
    KEEP
    + """static KEEP int refuse(int who) { return who * 77 - 5; }
static KEEP int admit(int who) { return who / 9 + 6; }
"""
)


def test_another_unnamed_callee_is_a_change(night):
    diff = night(GATE + "int gate(int who) { return ?(who) + 1; }", ("refuse", "admit"), "gcc -O2 -shared -s")
    assert listed(diff.functions) == {"gate": "changed"}


def test_causes_name_no_callee_that_only_moved(night):
    source = KEEP + "?" + GATE + "int gate(int who) { return refuse(who) + admit(who) + STEP; }"
    choices = ("#define STEP 1\n", "#define STEP 2\nstatic KEEP int early(int v) { return v % 1001; }\n")
    diff = night(source, choices, "gcc -O1 -fno-toplevel-reorder -shared -s")
    [gate] = [each for each in diff.functions if each.status != "added"]
    assert gate.name == "gate" and not any("call" in text for text in causes(gate))


@pytest.mark.parametrize("command", ["gcc -O2 -S", "gcc -O2 -c", "gcc -O2 -shared -fPIC", "clang -O2 -c"])
def test_local_statics_of_one_name(night, command):
    source = """int *first, *second;
    int *pick(void) { { static int n; first = &n; } { static int n; second = &n; } return ?; }"""
    assert listed(night(source, ("first", "second"), command).functions) == {"pick": "changed"}


@pytest.mark.parametrize("command", ["gcc -O2 -S", "gcc -O2 -c", "clang-14 -O2 -c"])
def test_renumbered_local_statics_are_silent(night, command):
    source = "int up(void) { static int n; return n++; } ? int down(void) { static int n; return n--; }"
    diff = night(source, ("", "int twice(void) { static int n; return n += 2; }"), command)
    assert listed(diff.functions) == {"twice": "added"}


def test_renumbered_lambdas_are_silent(night):
    source = """void take(int (*)(int)); ?
    void old_one() { take([](int v) { return v * 41; }); }"""
    diff = night(source, ("", "void new_one() { take([](int v) { return v - 3; }); }"), "clang++-14 -O2 -c", "a.cpp")
    assert {each.status for each in diff.functions} == {"added"} and len(diff.functions) == 2


def test_rust_instances_that_differ_only_in_their_hash(night):
    source = """#[inline(never)] fn width<T>(n: usize) -> usize { n * std::mem::size_of::<T>() + 3 }
    #[no_mangle] pub fn both(n: usize) -> usize { width::<u16>(n) ^ width::<u64>(n) }
    #[no_mangle] pub fn one(n: usize) -> usize { width::<?>(n) + 1 }"""
    diff = night(source, ("u16", "u64"), "rustc -O --crate-type=lib --emit=obj", "a.rs")
    assert listed(diff.functions) == {"one": "changed"}


def test_a_shared_table_of_a_stripped_file_is_one_change(night):
    source = """static const int steps[8] = {2, 3, 5, ?, 11, 13, 17, 19};
    int up(int n) { return steps[n] + 1; } int down(int n) { return steps[n] * 3; }"""
    diff = night(source, ("7", "9"), "gcc -O2 -shared -fPIC -s")
    assert diff.functions == []
    assert [causes(each)[1] for each in diff.symbols] == ["used by `up` and `down`"]


@pytest.mark.parametrize("command", ["gcc -O2 -S", "gcc -O2 -c", "gcc -O2 -shared -fPIC -s"])
def test_bytes_after_a_nul_count(night, command):
    diff = night('const char *key(void) { return "user\\0?"; }', ("alice", "carol"), command)
    assert listed(diff.functions) == {"key": "changed"}
    # Only a linked file leaves it open where the string ends.
    assert ("the bytes after" if "-shared" in command else "carol") in " ".join(causes(diff.functions[0]))


def test_a_neighbouring_string_does_not_count(night):
    source = """#include <stdio.h>
    const char *const names[] = {"ash", "?"};
    int main(void) { return puts("trees"); }"""
    diff = night(source, ("elm", "oak"), "gcc -O2 -no-pie -fno-pie")
    assert (diff.functions, listed(diff.symbols)) == ([], {"names": "changed"})


def test_a_long_constant_is_shown_where_it_differs(night):
    diff = night(f'const char *text(void) {{ return "{"la " * 100}?"; }}', ("fine", "encore"), "gcc -O2 -c")
    [cause] = causes(diff.functions[0])
    assert "300" in cause and "fine" in cause and "encore" in cause


def test_a_vector_constant_has_one_fingerprint_in_assembly_and_its_object(tmp_path):
    source = "typedef int v4 __attribute__((vector_size(16))); v4 f(v4 x) { return x + (v4){1, 2, 3, 0}; }"
    tree = write_tree(tmp_path / "tree", {"a.c": source})
    for step in (("-S", "-O2", "a.c"), ("-c", "a.s")):
        run_tool("gcc", *step, cwd=tree)
    [in_object, in_assembly] = index(tmp_path, tree).column("SELECT fingerprint FROM functions ORDER BY path")
    assert in_object == in_assembly


FIRMWARE = """extern char _sbss[], _ebss[];
volatile char *port; char buffer[16]; EXTRA
void reset(void) { for (char *p = _sbss; p < _ebss; p++) *p = 0; }
void greet(void) { for (const char *p = VERSION; *p; p++) *port = *p; }
void tick(void) { buffer[3]++; }
__attribute__((section(".vectors"), used)) void (*const vectors[])(void) = {reset, greet, tick};
"""
LAYOUT = """SECTIONS { . = 0; .text : { KEEP(*(.vectors)) *(.text*) *(.rodata*) }
. = 0x20000000; .bss : { _sbss = .; *(.bss*) *(COMMON) _ebss = .; } }"""


@pytest.mark.parametrize(
    ("edit", "changes"),
    [
        ('#define VERSION "v1.1"\n#define EXTRA', {"greet": "changed"}),
        ('#define VERSION "v1.0"\n#define EXTRA long more[9]; void early(void) { more[1] = 4; }', {"early": "added"}),
    ],
)
def test_firmware_at_address_zero(night, edit, changes):
    command = f"{CORTEX_M} -march=armv7-m -Os -fno-toplevel-reorder -fno-builtin -Wl,-e,reset -T layout.ld"
    diff = night(
        "?\n" + FIRMWARE, ('#define VERSION "v1.0"\n#define EXTRA', edit), command, files={"layout.ld": LAYOUT}
    )
    assert listed(diff.functions) == changes
    assert listed(diff.symbols, "changed") == {}


def test_a_new_variable_leaves_the_start_up_code_alone(night):
    diff = night("int a = 1; ? int main(void) { return a; }", ("", "char b[3] = {1}; long c;"), "gcc -O2")
    assert diff.functions == []


@pytest.mark.parametrize("form", ["-S", "-c"])
def test_a_thumb_1_switch_counts_and_gives_edges(night, form):
    cases = " ".join(f"case {n}: return on({n * n + 2}) + {n};" for n in range(2, 8))
    source = f"int on(int); int pick(int n) {{ switch (n) {{ ? {cases} }} return 0; }}"
    arms = "case {}: return on(50) * 3; case {}: return on(60) ^ 9;"
    diff = night(source, (arms.format(0, 1), arms.format(1, 0)), f"{CORTEX_M} -march=armv6-m -Os {form}")
    assert listed(diff.functions) == {"pick": "changed"}
    assert night.indexed.value("SELECT count(*) FROM calls WHERE callee LIKE '__gnu_thumb1_case%'") == 2
    assert night.indexed.value("SELECT max(json_array_length(successors)) FROM _block") >= 8


def test_a_stripped_jump_table_that_leads_to_a_cold_part(night):
    cases = " ".join(f"case {n}: return p[{n}] * {n + 2};" for n in (0, 1, 2, 5, 6, 8, 9))
    source = f"? int pick(int n, int *p) {{ switch (n) {{ {cases} default: __builtin_trap(); }} }}"
    diff = night(
        source, ("", "int early(int v) { return v % 1001; }"), "gcc -O2 -fno-toplevel-reorder -shared -fPIC -s"
    )
    assert listed(diff.functions) == {"early": "added"}
    assert [each for each in diff.sections if each.causes] == []
    assert night.indexed.value("SELECT max(json_array_length(successors)) FROM _block") == 7


def test_literals_under_numeric_labels(compare):
    source = (
        ".syntax unified\n.type f, %function\nf: ldr r0, {}\nldr r1, {}\nbx lr\n1: .word 5\n2: .word 7\n.size f, .-f\n"
    )
    diff = compare({"a.s": source.format("1f", "2f")}, {"a.s": source.format("2f", "1f")})
    assert listed(diff.functions) == {"f": "changed"}


def test_an_offset_into_a_variable_of_a_pe_file(night):
    source = "struct { int a, b, c; } state; int get(void) { return state.?; }"
    command = "clang --target=x86_64-w64-mingw32 -O2 -fuse-ld=lld -nostdlib -Wl,-e,get -Wl,--no-insert-timestamp"
    assert listed(night(source, ("b", "c"), command).functions) == {"get": "changed"}


def test_bytes_that_nothing_explains_are_listed_by_section(night):
    source = '__asm__(".section .config,\\"a\\"\\n.long ?\\n.text"); int main(void) { return 0; }'
    diff = night(source, ("115200", "9600"), "gcc -O2")
    assert (diff.functions, diff.symbols) == ([], [])
    assert [(each.section, each.old_size, each.new_size) for each in diff.sections] == [(".config", 4, 4)]
    db = night.indexed.db
    assert cli("diff", "--exit-code", "--db", db).returncode == 1
    for format in ("text", "markdown", "html"):
        assert ".config" in cli("diff", "--format", format, "--db", db).stdout
    [section] = json.loads(cli("diff", "--format", "json", "--db", db).stdout)["sections"]
    assert (section["path"], section["status"], len(section["causes"])) == ("out", "changed", 1)


def test_an_imports_new_version_is_listed_once(night):
    source = """__asm__(".symver memcpy, memcpy@?"); void *memcpy(void *, const void *, unsigned long);
    void one(char *a, char *b, int n) { memcpy(a, b, n); } void two(char *a, int n) { memcpy(a, a + n, n); }"""
    diff = night(source, ("GLIBC_2.2.5", "GLIBC_2.14"), "gcc -O2 -shared -fPIC")
    assert (diff.functions, listed(diff.symbols)) == ([], {"memcpy": "changed"})


def test_diff_and_the_query_agree_on_baselines(tmp_path):
    source = ".syntax unified\n.arm\n.type f, %function\nf:\n\t{}\n\tbx lr\n"
    for instruction in ("add r0, r1, r2", "smlabb r0, r1, r2, r3", "crc32w r0, r1, r2"):
        db = index(tmp_path, {"a.s": source.format(instruction)}).db
        with codegendb.open(db) as database:
            if len(database.snapshots()) > 1:
                is_alert = any("now needs" in text for text in causes(database.diff().functions[0]))
                assert is_alert == bool(list(database.query("above-baseline"))) == ("crc" in instruction)


@pytest.mark.parametrize("compiler", ["aarch64-linux-gnu-gcc", "arm-linux-gnueabihf-gcc"])
def test_an_edit_that_makes_the_compiler_swap_two_unnamed_variables(night, compiler):
    source = """static int a, b; void hold(int *);
    int edited(int x) { ? ^= x; return ? + 5; }
    int holder(void) { hold(&a); hold(&b); return 1; }"""
    diff = night(source, ("a", "b"), f"{compiler} -O2 -shared -fPIC -s")
    assert listed(diff.functions)["edited"] == "changed"


@pytest.mark.parametrize("flags", ["", "-Wl,--no-relax"])
def test_a_constant_where_a_linkers_symbol_is(night, flags):
    source = "double scale(double x) { return x * ?; } void _start(void) {}"
    diff = night(source, ("1.37", "1.38"), f"riscv64-linux-gnu-gcc -O2 -fno-pie -no-pie -nostdlib {flags}")
    assert listed(diff.functions) == {"scale": "changed"}


def test_an_unnamed_function_after_a_switch_is_one_of_its_own(night):
    cases = "".join(f"case {n}: return use({n}) * {n + 3};" for n in range(8))
    source = KEEP + 'KEEP int use(int x) { __asm__("" : "+r"(x)); return x; }'
    source += f"int _start(int x) {{ switch (x) {{ {cases} }} return 77; }} int after(int x) {{ return use(x) + ?; }}"
    [change] = night(source, ("5", "6"), f"{CORTEX_M} -O2 -fno-toplevel-reorder -s").functions
    assert night.indexed.value("SELECT n_blocks FROM functions WHERE function_id = ?", change.new.function_id) == 1


def test_the_base_of_a_librarys_thread_locals_is_not_the_first_of_them(compare, tmp_path):
    source = "void hold(void *); static __thread int ?, a, b; void first(void) { hold(&?); }\n"
    source += "int both(void) { hold(&a); hold(0); hold(&b); return 1; }"
    for name in ("old", "new"):
        command = ["clang", "-O2", "-fPIC", "-shared", "-xc", "-", "-o", write_tree(tmp_path / name, {}) / "a.so"]
        run_tool(*command, input=source.replace("?", f"{name}_name"))
    assert [each.name for each in compare(tmp_path / "old", tmp_path / "new").functions] == ["first"]
