"""A `catch` that takes another type changes a function's exception table, and may change no instruction."""

import pytest

import codegendb
from support import build, index

SOURCE = """
struct A {}; struct B {};
namespace { struct Own {}; struct Other {}; }
void g(); void h();
%(added)s
void f() { try { g(); } catch (%(f)s) { h(); } }
void own() { try { g(); } catch (%(own)s) { h(); } }
void same() { try { g(); } catch (long) { h(); } catch (...) { g(); } }
void listed() throw(%(listed)s) { g(); }
void thrower(int n) {
  switch (n) { case 0: throw A(); case 1: throw B(); case 2: throw Own(); case 3: throw Other(); case 4: throw 1; }
  throw 1u;
}
void catcher() {
  try { g(); } catch (A) {} catch (B) {} catch (Own) {} catch (Other) {} catch (int) {} catch (unsigned) {}
}
int edited(int n) { return n * %(factor)s; }
"""
FIRST = {"added": "", "f": "int", "own": "A", "listed": "A", "factor": 11}
ADDED = "void added() { try { h(); } catch (int) { g(); g(); } }"
CHANGED = ("changed", "exception table changed")
RUNTIME = """
#define STUB(name) void name(void) { for (;;) __asm__ volatile("" :: "r"(__LINE__ + sizeof #name)); }
STUB(_Z1gv) STUB(_Z1hv) STUB(__cxa_throw) STUB(__cxa_allocate_exception) STUB(__cxa_begin_catch) STUB(__cxa_end_catch)
STUB(__cxa_end_cleanup) STUB(__cxa_call_unexpected) STUB(__gxx_personality_v0) STUB(__aeabi_unwind_cpp_pr0)
STUB(__aeabi_unwind_cpp_pr1) STUB(_Unwind_Resume) STUB(_ZSt9terminatev)
const char *const _ZTVN10__cxxabiv117__class_type_infoE[4] = {0};
const char *const _ZTIi[] = {0, "i"}, *const _ZTIj[] = {0, "j"}, *const _ZTIl[] = {0, "l"};
"""
LLD = "ld.lld-22 --no-relax -shared a.o -o out/a.so"
MACH_O = "ld64.lld-22 -platform_version macos 13 13 -dylib -undefined dynamic_lookup a.o -o out/a.dylib -arch"
BUILDS = {
    "object": ["g++ -fPIC"],
    "fixed object": ["g++ -fno-pic -ffunction-sections"],
    "32-bit object": ["clang-22 --target=i686-linux-gnu -fPIC"],
    "library": ["g++ -fPIC", "g++ -shared a.o -o out/a.so"],
    "stripped library": ["g++ -fPIC -fvisibility=hidden", "g++ -shared -s a.o -o out/a.so"],
    "stripped program": [
        "g++ -fno-pic",
        "g++ -no-pie -s a.o -nostartfiles -Wl,-e,_Z1fv,--unresolved-symbols=ignore-all -o out/a",
    ],
    "split functions": ["clang-22 -fPIC -fbasic-block-sections=all", LLD],
    "aarch64 object": ["clang-22 --target=aarch64-linux-gnu -fPIC"],
    "aarch64": ["clang-22 --target=aarch64-linux-gnu -fPIC", LLD],
    "riscv object": ["clang-22 --target=riscv64-linux-gnu -fPIC"],
    "riscv": ["clang-22 --target=riscv64-linux-gnu -fPIC", LLD],
    "big-endian": ["clang-22 --target=s390x-linux-gnu -fPIC", LLD],
    "arm object": ["clang-22 --target=armv7-linux-gnueabihf -fPIC"],
    "arm": ["clang-22 --target=armv7-linux-gnueabihf -fPIC", LLD],
    "firmware object": ["arm-none-eabi-g++ -mcpu=cortex-m4"],
    "firmware": [
        "arm-none-eabi-g++ -mcpu=cortex-m4",
        "arm-none-eabi-gcc -mcpu=cortex-m4 -w -nostdlib a.o r.c -o out/a",
    ],
    "mach-o object": ["clang-22 --target=arm64-apple-macos13"],
    "x86 mach-o object": ["clang-22 --target=x86_64-apple-macos13"],
    "mach-o": ["clang-22 --target=arm64-apple-macos13", f"{MACH_O} arm64"],
}


def night(tmp_path, commands, source):
    compiler, *linking = commands
    compiling = f"{compiler} -std=c++14 -O1 -fno-jump-tables -w -c a.cc -o {'a.o' if linking else 'out/a.o'}"
    return index(tmp_path, build(tmp_path, {"a.cc": source, "r.c": RUNTIME}, compiling, *linking))


def changes(db):
    """A function goes by its name less any part's suffix, or by nothing if it is stripped."""
    with codegendb.open(db.db) as database:
        functions = database.diff().functions
    found = set()
    for each in functions:
        name = "" if each.name.startswith("sub_") else each.name.lstrip("_").partition(".")[0]
        found.add((name, each.status, *[cause.text for cause in each.causes if cause.text == CHANGED[1]]))
    return found


@pytest.mark.parametrize("name", BUILDS)
def test_a_binarys_table_is_compared_though_other_code_changes(tmp_path, name):
    settings = dict(FIRST)
    night(tmp_path, BUILDS[name], SOURCE % settings)
    steps = [("added", ADDED), ("f", "unsigned"), ("own", "B"), ("own", "Own"), ("own", "Other"), ("listed", "B")]
    for function, value in steps:
        settings |= {function: value, "factor": settings["factor"] + 12}
        db = night(tmp_path, BUILDS[name], SOURCE % settings)
        outcome = ("added",) if function == "added" else CHANGED
        wanted = {(f"Z{len(function)}{function}v", *outcome), ("Z6editedi", "changed")}
        assert changes(db) == ({("", *rest) for _, *rest in wanted} if "stripped" in name else wanted), value
        assert db.column("SELECT message FROM diagnostics WHERE message LIKE '%exception%'") == []


def test_a_table_is_the_same_in_an_object_a_library_and_a_stripped_one(tmp_path):
    commands = ["g++ -fPIC", "cp a.o out", "g++ -shared a.o -o out/a.so", "g++ -shared -s a.o -o out/stripped.so"]
    db = night(tmp_path, commands, SOURCE % FIRST)
    query = """SELECT d.exception_table FROM _file fi JOIN _function f ON f.file_id = fi.id
      JOIN _definition d ON d.id = f.definition_id WHERE fi.path = ? AND d.exception_table NOT NULL ORDER BY 1"""
    tables = [db.column(query, path) for path in ("a.o", "a.so", "stripped.so")]
    assert tables[0] == tables[1] == tables[2] and len(set(tables[0])) == 5


def test_a_function_that_is_recognised_from_the_last_build_gets_its_new_table(tmp_path):
    filler = "".join(f"int more{n}(int x) {{ h(); return x * {n}; }}\n" for n in range(300))
    for body, expected in [
        ('void f() { g(); h(); g(); asm(""); }', None),
        ('void f() noexcept { g(); h(); g(); asm(""); }', {("Z1fv", *CHANGED)}),
        ("void f() { try { g(); } catch (int) { h(); } }", {("Z1fv", "changed")}),
        ("void f() { try { g(); } catch (long) { h(); } }", {("Z1fv", *CHANGED)}),
    ]:
        db = night(tmp_path, BUILDS["library"], f"void g(); void h();\n{filler}{body}")
        assert expected is None or (changes(db) == expected and db.summary.recognised >= 300)


def test_stripped_twins_that_only_their_tables_tell_apart_may_change_places(tmp_path):
    twins = [f"void {each}_() {{ try {{ g(); }} catch ({each}) {{ g(); }} }}\n" for each in ("int", "long", "char")]
    for order in (twins, twins[::-1]):
        db = night(tmp_path, BUILDS["stripped library"], "void g();\n" + "".join(order))
    assert changes(db) == set()


@pytest.mark.parametrize(
    "table",
    [
        ".byte 0xff, 0xff, 1, 100",  # its call sites run past the section
        ".byte 0xff, 0xff, 1, 4, 0, 1, 1, 1, 0, 0x7f",  # an action leads to itself
        ".byte 0xff, 0xff, 1, 4, 0, 1, 1, 1, 1, 0",  # it names a type and has none
        ".byte 0xff, 0x03, 8, 1, 4, 0, 1, 1, 1, 63, 0",  # a type lies before the section
    ],
)
def test_a_damaged_table_gets_a_warning(tmp_path, table):
    code = (
        ".globl f\n.type f,@function\nf:\n.cfi_startproc\n.cfi_lsda 0x1b, table\nnop\nret\n.cfi_endproc\n.size f,.-f\n"
    )
    source = f'{code}.section .gcc_except_table,"a"\ntable: {table}\n'
    db = index(tmp_path, build(tmp_path, {"a.s": source}, "gcc -c a.s -o out/a.o"))
    assert db.column("SELECT message FROM diagnostics") == [
        "f: its exception table cannot be read, and is not compared"
    ]
    assert db.column("SELECT n_instructions FROM functions") == [2]
