"""What a ban covers: addresses as well as calls, a library's inner names, and all that a program holds."""

import pytest

from codegendb.model.spellings import public_names
from support import build, index

POINTERS = """int remove(const char *), atoi(const char *);
typedef int (*Action)(const char *);
#define N __attribute__((noinline))
Action volatile chosen;
Action menu[] = { atoi, remove };
Action *menus[] = { menu, 0 };
extern Action elsewhere[];
N void arm(void) { chosen = remove; }
N void pick(int n) { chosen = menu[n]; }
N void pick_deep(int n) { chosen = menus[n][n]; }
N void pick_far(int n) { chosen = elsewhere[n]; }
N void pick_local(int n) { Action own[] = { atoi, atoi, atoi, atoi, atoi, atoi, atoi, remove, atoi }; chosen = own[n]; }
N void harmless(void) { chosen = atoi; }
N void set_up(void) { arm(); chosen = 0; }
int main(void) { harmless(); return 0; }
"""
ELSEWHERE = "int remove(const char *); int (*elsewhere[])(const char *) = { 0, remove };"
LIBRARY = "int remove(const char *p) { return *p; } int atoi(const char *p) { return p[1]; }"
BUILDS = {
    "pie": ["gcc -O1 -pie -fPIE x.c y.c -o out/app"],
    "fixed": ["gcc -O1 -no-pie -fno-pie x.c y.c -o out/app"],
    "firmware": ["arm-none-eabi-gcc -mcpu=cortex-m3 -O1 -fdata-sections -nostdlib -e main x.c y.c z.c -o out/app"],
    "objects": [f"gcc -O1 -c {name}.c -o out/{name}.o" for name in "xy"],
    "assembly": [f"clang -O1 -S {name}.c -o out/{name}.s" for name in "xy"],
    "ir": [f"clang -O1 -S -emit-llvm {name}.c -o out/{name}.ll" for name in "xy"],
}


@pytest.fixture(scope="module", params=BUILDS)
def pointers(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    return index(folder, build(folder, {"x.c": POINTERS, "y.c": ELSEWHERE, "z.c": LIBRARY}, *BUILDS[request.param]))


def test_code_and_data_may_not_take_a_banned_address(pointers):
    broken = pointers.broken("[[forbidden_calls]]; callee = 'remove'")
    assert ("arm", "takes the address of remove") in broken
    assert {"menu holds the address of remove", "elsewhere holds the address of remove"} <= {text for _, text in broken}
    assert {"pick", "pick_deep", "harmless", "main"}.isdisjoint(name for name, _ in broken)
    excluded = pointers.broken("[[forbidden_calls]]; callee = 'remove'; exclude_function = ['arm', 'menu']")
    assert len(excluded) == len(broken) - 2


def test_a_named_function_answers_for_the_data_that_it_leads_to(pointers):
    broken = pointers.broken("[[forbidden_calls]]; callee = 'remove'; function = ['pick*', 'harmless', 'set_up']")
    assert [name for name, _ in broken] == ["pick", "pick_deep", "pick_far", "pick_local"]


def test_a_variable_is_no_callee(pointers):
    assert pointers.broken("[[forbidden_calls]]; callee = ['men*', 'chosen', 'else*']") == []


def test_an_address_is_reached_through_other_functions(pointers):
    rule = "[[forbidden_calls]]; callee = 'remove'; function = ['set_up', 'main']; transitive = true"
    assert pointers.broken(rule) == [("set_up", "reaches remove: set_up > arm > the address of remove")]


@pytest.mark.parametrize(("target", "machine"), [("x86_64", "x64"), ("i686", "x86"), ("aarch64", "arm64")])
def test_the_address_of_a_dlls_function(tmp_path, target, machine):
    source = """__declspec(dllimport) int remove(const char *); int (*volatile chosen)(const char *);
    __declspec(dllexport) void arm(void) { chosen = remove; }
    __declspec(dllexport) int call(void) { return remove("x") + 1; }"""
    commands = [
        f"lld-link /def:c.def /machine:{machine} /out:c.lib",
        f"clang --target={target}-pc-windows-msvc -O1 -c x.c -o x.obj",
        "lld-link x.obj c.lib /dll /noentry /out:out/x.dll /implib:x.lib",
    ]
    db = index(tmp_path, build(tmp_path, {"x.c": source, "c.def": "LIBRARY c.dll\nEXPORTS\nremove\n"}, *commands))
    for keys in ("", "function = ['arm', 'call']"):
        assert db.broken(f"[[forbidden_calls]]; callee = 'remove'; {keys}") == [
            ("arm", "takes the address of remove"),
            ("call", "calls remove"),
        ]


def test_an_import_with_no_use_in_sight_breaks_a_ban(tmp_path):
    sources = {
        "x.c": 'int remove(const char *); int unused(void) { return remove("x"); } int main(void) { return 0; }',
        "slot.s": '.section .note.GNU-stack,""\n.section .rodata\n.long remove@GOTPCREL\n',
        "main.c": "int main(void) { return 0; }",
    }
    commands = [
        "gcc -O1 -ffunction-sections -Wl,--gc-sections x.c -o out/dropped",
        "gcc -O1 main.c slot.s -o out/hidden",
    ]
    db = index(tmp_path, build(tmp_path, sources, *commands))
    assert [path for path, _ in db.broken("[[forbidden_calls]]; callee = 'remove'")] == ["hidden"]


@pytest.mark.parametrize(
    ("inner", "public"),
    [
        ("_free_r", "free"),
        ("_sbrk", "sbrk"),
        ("__malloc_malloc", "malloc"),
        ("__d_vfprintf", "vfprintf"),
        ("__GI___libc_malloc", "malloc"),
        ("_IO_new_fopen", "fopen"),
        ("__open64_nocancel", "open"),
        ("__libc_malloc_impl", "malloc"),
    ],
)
def test_an_inner_name_leads_to_the_public_one(inner, public):
    assert public in public_names(inner, None)


def test_a_name_that_only_looks_alike_is_another_function():
    for name, target in (("_exit", None), ("__exit", "mach-o-arm64"), ("strtok_r", None), ("my_malloc", None)):
        assert public_names(name, target) == []
    assert "malloc" not in public_names("__malloc_lock", None)


FIRMWARE = """#include <stdio.h>
#include <stdlib.h>
char arena[64]; void *volatile kept; int level = 3;
void *_sbrk(int n) { return arena; }
__attribute__((noinline)) void boot(void) { kept = malloc(level); }
__attribute__((noinline)) void tick(void) { level++; }
void missing(void) __attribute__((weak));
void reset(void) { if (HEAP) boot(); tick(); if (missing) missing(); }
"""
NEWLIB = "arm-none-eabi-gcc -mcpu=cortex-m3 -Os -g --specs=nano.specs -nostartfiles -ffunction-sections"
LINK = f"{NEWLIB} -Wl,-e,reset,--gc-sections x.c"


@pytest.fixture(scope="module")
def firmware(tmp_path_factory):
    folder = tmp_path_factory.mktemp("firmware")
    sources = {
        "x.c": FIRMWARE,
        "copy.c": "char *strdup(const char *); char *copy(char *p) { return strdup(p) + 1; }",
        "new.cc": "int *make(int n) { return new int[n]; } void drop(int *p) { delete[] p; } int main() {}",
    }
    commands = [
        f"{LINK} -DHEAP=1 copy.c -Wl,-u,copy -o out/heap.elf",
        f"{LINK} -DHEAP=0 -o out/lean.elf",
        f"{LINK} -DHEAP=0 -s -o out/stripped.elf",
        f"{NEWLIB} -DHEAP=0 -c x.c -o out/x.o",
        "g++ -O1 -s new.cc -o out/hosted",
    ]
    return index(folder, build(folder, sources, *commands))


def test_a_ban_covers_newlibs_inner_names_and_blames_no_wrapper(firmware):
    rule = "[[forbidden_calls]]; path = 'heap.elf'; callee = 'malloc'"
    assert [name for name, _ in firmware.broken(rule)] == ["_strdup_r", "boot"]
    assert firmware.broken(f"{rule}; function = ['copy', 'tick']; transitive = true") == [
        ("copy", "reaches _malloc_r: copy > strdup > _strdup_r > _malloc_r")
    ]


def test_a_ban_on_an_operator_covers_its_form_for_arrays(firmware):
    for operator in ("new", "delete"):
        [(_, message)] = firmware.broken(f"[[forbidden_calls]]; path = 'hosted'; callee = 'operator {operator}'")
        assert message.startswith(f"calls operator {operator}[]")


@pytest.mark.parametrize(
    ("keys", "breaches"),
    [
        ("forbid = 'malloc'; exclude_path = 'str*'", [("heap.elf", "holds _malloc_r"), ("heap.elf", "holds malloc")]),
        ("forbid = 'malloc'; path = '*.o'", [("x.o", "imports malloc")]),
        ("forbid = ['malloc', 'missing']; path = 'lean.elf'", []),
        ("forbid = 'lev*'; path = 'lean.elf'", [("lean.elf", "holds level")]),
        ("forbid = 'operator new'; path = 'hosted'", [("hosted", "imports operator new[](unsigned long)")]),
    ],
)
def test_a_program_may_not_hold_or_import_a_forbidden_symbol(firmware, keys, breaches):
    assert firmware.broken(f"[[linked]]; {keys}") == breaches


def test_linked_needs_names_and_a_program(firmware):
    [(path, message)] = firmware.broken("[[linked]]; forbid = 'gets'")
    assert path == "stripped.elf" and "stripped and static" in message
    for keys in ("path = 'renamed.elf'", "exclude_path = ['*.elf', 'hosted']"):
        assert [each.status for each in firmware.check(f"[[linked]]; forbid = 'gets'; {keys}")] == ["error"]


def test_linked_excuses_only_the_symbols_that_the_base_had(tmp_path):
    def snapshot(calls):
        source = f"int remove(char *), rmdir(char *); int main(int n, char **p) {{ return {calls}; }}"
        commands = ["gcc x.c -o out/app", "gcc -static -nostdlib -s -e rest y.c -o out/blind"]
        out = build(tmp_path, {"x.c": source, "y.c": "void rest(void) {}"}, *commands)
        (out / "cut").write_bytes((out / "app").read_bytes()[:100])
        return index(tmp_path, out)

    snapshot("remove(*p)")
    broken = snapshot("remove(*p) + rmdir(*p)").broken("[[linked]]; forbid = ['remove', 'rmdir']", new_only=True)
    assert sorted(path for path, _ in broken) == ["app", "blind", "cut"] and ("app", "imports rmdir") in broken


@pytest.mark.parametrize("flags", ["-c -o out/x.o", "-S -o out/x.s", "-shared -nostdlib -o out/x.so"])
def test_the_type_hash_before_a_function_is_not_its_caller(tmp_path, flags):
    source = "static __attribute__((noinline)) int low(int n) { return n * 7; } int (*p)(int) = low;"
    command = f"clang --target=x86_64-linux -O2 -fPIC -fsanitize=kcfi {flags} x.c"
    db = index(tmp_path, build(tmp_path, {"x.c": source + "int high(int n) { return low(n) + 2; }"}, command))
    assert db.column("SELECT name FROM functions WHERE name = '__cfi_low'")
    assert db.query("all-callers", "caller", function="low") == [("high",)]
    assert db.broken("[[frame]]; max_bytes = 100") == []
