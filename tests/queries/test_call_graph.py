"""The call graph, on what real compilers and linkers make."""

import pytest

from support import build, index, stack_usage

N = "__attribute__((noinline, used)) "


def room(name, size, kind=""):
    return f"{kind} {N} int {name}(int n) {{ volatile char b[{size}]; b[n] = 1; return b[0]; }}\n"


def deepest(db, function, **given):
    [row] = db.query("deepest-calls", "stack_bytes chain", function=function, **given)
    return row


def doubts(db, function, **given):
    flags = "is_recursive has_indirect_call has_dynamic_frame has_unknown_callee"
    [row] = db.query("deepest-calls", flags, function=function, **given)
    return [flag for flag, is_set in zip(flags.split(), row, strict=True) if is_set]


GCC = "gcc -O2 -mno-red-zone -fstack-usage"


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    folder = tmp_path_factory.mktemp("program")
    sources = {
        "a.c": room("helper", 16, "static") + "int small(int n) { return helper(n) + 1; }\n"
        + "__attribute__((weak)) int hook(int n) { return n; }\nint hooked(int n) { return hook(n) + 1; }\n"
        + "void fill(char *); __attribute__((cold)) int complain(int);\n"
        + "int work(int n) { char b[900]; fill(b); if (b[n]) { complain(n); fill(b); complain(2); } return b[2]; }\n",
        "b.c": room("helper", 4000, "static") + "int large(int n) { return helper(n) + 1; }\n"
        + room("hook", 2000) + room("complain", 3000) + "void fill(char *p) {}\n",
        "c.c": room("first", 100, "static") + room("second", 700, "static")
        + "static int (*const table[])(int) = {first, second}; int (*changing[])(int) = {first, second};\n"
        + "int by_table(int n) { return table[n](n) + 1; }\nint by_variable(int n) { return changing[n](n) + 1; }\n"
        + "int other(int) __attribute__((alias(\"by_table\")));\n"
        + "int grows(int n) { volatile char b[n]; b[0] = 1; return b[1]; }\n"
        + f"{N} int tree(int n) {{ return n < 2 ? n : tree(n - 1) ^ tree(n - 2) >> 1; }}\n"
        + f"int odd(int); {N} int even(int n) {{ return n ? odd(n - 1) : 1; }}\n"
        + f"{N} int odd(int n) {{ return n > 7 ? even(n - 3) : 0; }}\n"
        + "int large(int); int aside(int n) { return large(n) + tree(n); }\nint main(void) { return 0; }\n",
    }  # fmt: skip
    out = build(
        folder,
        sources,
        f"{GCC} -c a.c b.c c.c",
        f"{GCC} -S a.c b.c c.c",
        "gcc a.o b.o c.o -o out/app",
        "gcc a.o b.o c.o -s -rdynamic -o out/bare",
        "cp a.o b.o c.o a.s b.s c.s out",
    )
    sizes = stack_usage(folder)
    sizes["small helper"] = int((folder / "a.su").read_text().split("helper\t")[1].split()[0])
    sizes["large helper"], sizes["hook"] = (
        int((folder / "b.su").read_text().split(f"{name}\t")[1].split()[0]) for name in ("helper", "hook")
    )
    return index(folder, out), sizes


@pytest.mark.parametrize("path", ["app", "bare", "*.o", "*.s"])
def test_depths_are_sums_of_the_compilers_figures(program, path):
    db, sizes = program
    chains = {
        "small": "small helper",
        "large": "large helper",
        "hooked": "hook",
        "work": "complain",
        "by_table": "second",
    }
    assert {name: deepest(db, name, path=path)[0] for name in chains} == {
        name: sizes[name] + sizes[callee] for name, callee in chains.items()
    }
    # A stripped file does not say where its table ends.
    assert [name for name in chains if doubts(db, name, path=path)] == ["by_table"] * (path == "bare")


@pytest.mark.parametrize("path", ["app", "bare", "*.o", "*.s"])
def test_a_chain_says_what_it_could_not_count(program, path):
    db, _ = program
    assert {name: doubts(db, name, path=path) for name in ("by_variable", "grows", "aside", "even")} == {
        "by_variable": ["has_indirect_call"],
        "grows": ["has_dynamic_frame"],
        "aside": ["is_recursive"],
        "even": [],
    }


def test_callers_and_all_callers_agree(program):
    db, _ = program
    for name in ("helper", "hook", "second", "complain", "other", "tree", "__libc_start_main"):
        direct = {
            (path, caller)
            for path, caller, depth in db.query("all-callers", "path caller depth", function=name)
            if depth == 1
        }
        assert set(db.query("callers", "path caller", function=name)) == direct
    assert db.query("callers", "caller", function="second", path="c.s") == [("by_table",)]


def test_callee_id_tells_statics_of_one_name_apart(program):
    db, sizes = program
    rows = db.rows("""SELECT c.function, f.frame_size FROM calls c JOIN functions f ON f.function_id = c.callee_id
        WHERE c.path = 'app' AND f.name GLOB 'helper*'""")
    assert dict(rows) == {"small": sizes["small helper"], "large": sizes["large helper"]}


@pytest.fixture(scope="module")
def system(tmp_path_factory):
    folder = tmp_path_factory.mktemp("system")
    caller = "int {0}(int); int main(int n) {{ return {0}(n) + 1; }}\n"
    sources = {
        "lib.c": room("old", 100) + room("new", 900) + '__asm__(".symver old,f@V1\\n.symver new,f@@V2");\n'
        + "int hook(int n) { return n; }\nint run(int n) { return hook(n) + 1; }\n",
        "lib.map": "V1 { global: f; hook; run; local: *; }; V2 { global: f; } V1;",
        "unrelated.c": room("f", 7000) + room("puts", 8000),
        "old.c": '__asm__(".symver f,f@V1");\n' + caller.format("f"),
        "new.c": caller.format("f"),
        "one.c": room("hook", 1000) + caller.format("run"),
        "two.c": room("hook", 2000) + caller.format("run"),
        "plain.c": caller.format("run"),
        "prints.c": "int puts(const char *); int main(void) { return puts(\"\") + 1; }",
    }  # fmt: skip
    out = build(
        folder,
        sources,
        f"{GCC} -fPIC -shared lib.c -Wl,--version-script=lib.map,-soname,libl.so.1 -o out/libl.so.1.0",
        f"{GCC} -w -fPIC -shared unrelated.c -o out/libunrelated.so",
        *(f"{GCC} {name}.c out/libl.so.1.0 -o out/{name}" for name in ("old", "new", "one", "two", "plain", "prints")),
    )
    return index(folder, out)


def test_a_call_follows_needed_and_versions(system):
    assert [deepest(system, "main", path=path)[1] for path in ("old", "new")] == ["main > f@V1", "main > f"]
    assert system.query("all-callees", "path callee", function="main", path="new") == [("libl.so.1.0", "f")]
    assert system.query("all-callees", "path callee", function="main", path="prints") == [(None, "puts")]
    assert doubts(system, "main", path="prints") == ["has_unknown_callee"]


def test_programs_that_share_a_library_lend_each_other_nothing(system):
    depths = dict(system.query("deepest-calls", "path stack_bytes", function="main"))
    assert [depths[path] // 1000 for path in ("plain", "one", "two")] == [0, 1, 2]
    assert system.query("all-callees", "path callee", function="main", path="two") == [
        ("libl.so.1.0", "run"),
        ("two", "hook"),
    ]
    rule = "[[stack]]; function = 'main'; path = ['plain', 'one', 'two']; max_bytes = 1500"
    assert [each.path for each in system.check(rule)] == ["two"]


def test_a_folded_function_keeps_its_name(tmp_path):
    twin = N + "int {}(int *p, int n) {{ int s = 0; while (n--) s += p[n] * 3; return s; }}\n"
    source = twin.format("one") + twin.format("two") + "int main(int n, int *p) { return two(p, n) + 1; }"
    command = "clang -w -ffreestanding -O1 -ffunction-sections -fuse-ld=lld -Wl,--icf=all x.c -o out/p"
    db = index(tmp_path, build(tmp_path, {"x.c": source}, command))
    assert db.query("callers", "caller callee", function="two") == [("main", "two")]
    assert db.broken("[[forbidden_calls]]; callee = 'two'") == [("main", "calls two (as one)")]


def test_a_veneer_leads_on(tmp_path):
    sources = {
        "x.c": room("in_ram", 1000, '__attribute__((section(".ram")))') + "int _start(int n) { return in_ram(n) + 1; }",
        "x.ld": "SECTIONS { . = 0x08000000; .text : { *(.text*) } . = 0x20000000; .ram : { *(.ram) } }",
    }
    link = "-nostdlib -T x.ld x.o -o out/"
    out = build(
        tmp_path,
        sources,
        "arm-none-eabi-gcc -mcpu=cortex-m4 -O1 -fstack-usage -c x.c",
        f"arm-none-eabi-gcc -mcpu=cortex-m4 {link}gnu",
        f"clang --target=arm-none-eabi -mcpu=cortex-m4 -fuse-ld=lld {link}lld",
    )
    db = index(tmp_path, out)
    assert db.query("deepest-calls", "stack_bytes", function="_start") == [(sum(stack_usage(tmp_path).values()),)] * 2
    assert (
        db.rows("""SELECT f.name FROM calls c JOIN functions f ON f.function_id = c.callee_id
        WHERE c.function = '_start'""")
        == [("in_ram",)] * 2
    )


def test_save_helpers_count_once(tmp_path):
    sources = {
        "x.c": "int g(int); int f(int a, int b) { int x = g(a), y = g(b); return g(x + a) + y + b; }",
        "g.c": "int g(int a) { return a; }",
    }
    command = "riscv64-linux-gnu-gcc -Os -msave-restore -fno-pic -fstack-usage -nostdlib -static -e f x.c g.c -lgcc"
    db = index(tmp_path, build(tmp_path, sources, f"{command} -o out/fw"), exclude=["*.su"])
    # The routine makes room for all 13 registers, and gives back what it did not need.
    assert (deepest(db, "f")[0], doubts(db, "f")) == (112, [])
    assert db.value("SELECT frame_size FROM functions WHERE name = 'f'") == stack_usage(tmp_path)["f"]
    assert db.broken("[[stack]]; function = 'f'; max_bytes = 1048; assume = { g = 1000 }") == []


@pytest.mark.parametrize(
    "compiler",
    [
        *(f"gcc -mindirect-branch={way} -mfunction-return={way}" for way in ("thunk", "thunk-extern", "thunk-inline")),
        "clang -mretpoline -mfunction-return=thunk-extern",
    ],
)
def test_retpolines_are_indirect_calls_and_returns(tmp_path, compiler):
    source = "int apply(int (*p)(int), int a) { return p(a) + 1; } int leaf(int a) { return a * 3; }"
    commands = [f"{compiler} -O2 -fcf-protection=none -{flag} x.c -o out/x.{end}" for flag, end in ("co", "Ss")]
    db = index(tmp_path, build(tmp_path, {"x.c": source}, *commands))
    assert (
        db.rows("SELECT function, kind FROM calls WHERE function IN ('apply', 'leaf')") == [("apply", "indirect")] * 2
    )


def test_a_computed_jump_within_a_function_is_no_call(tmp_path):
    source = (
        ".arm\n.type clear, %function\nclear: add pc, pc, r1, lsl #2\nnop\nstr r2, [r0]\nbx lr\n.size clear, .-clear\n"
    )
    db = index(tmp_path, build(tmp_path, {"out/x.s": source}, "arm-linux-gnueabihf-as out/x.s -o out/x.o"))
    assert (db.value("SELECT count(*) FROM functions"), db.rows("SELECT * FROM calls")) == (2, [])


def test_the_stack_check_of_go_is_no_loop(tmp_path, monkeypatch):
    monkeypatch.setenv("GOCACHE", str(tmp_path / "cache"))
    source = (
        "package main\n//go:noinline\nfunc twice(n int) int { println(n); return n * 2 }\nfunc main() { twice(3) }\n"
    )
    build(
        tmp_path,
        {"x.go": source},
        "go build -o app x.go",
        "sh -c 'objdump -d --disassemble=main.twice app > out/x.lst'",
    )
    db = index(tmp_path, tmp_path / "out")
    assert db.value("SELECT count(*) FROM calls WHERE callee GLOB 'runtime.morestack*'") == 1
    assert db.query("loops", "function") == []


def test_uses_holds_calls_addresses_and_pointers(program):
    db, _ = program
    for path in ("app", "c.o", "c.s"):
        rows = db.rows("SELECT source, kind, target FROM uses WHERE path = ?", path)
        assert {
            ("by_variable", "address", "changing"),
            ("changing", "pointer", "second"),
            ("by_variable", "call", None),
        } <= set(rows)


@pytest.mark.parametrize("compiler", ["gcc", "clang", "aarch64-linux-gnu-gcc", "riscv64-linux-gnu-gcc"])
@pytest.mark.parametrize("form", ["-S -o out/x.s", "-c -o out/x.o", "-shared -o out/x.so"])
def test_a_call_through_a_thread_local_table_has_no_known_target(tmp_path, compiler, form):
    source = "extern __thread int (**table)(int);\nint dispatch(int n) { return table[3](n) + 1; }\n"
    command = f"{compiler} -O2 -fPIC -ftls-model=initial-exec x.c {form}"
    db = index(tmp_path, build(tmp_path, {"x.c": source}, command))
    assert doubts(db, "dispatch") == ["has_indirect_call"]
