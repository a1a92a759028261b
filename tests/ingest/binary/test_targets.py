"""One source, built for each format and ISA as an object and as a linked file."""

from pathlib import Path

import pytest

from support import build, index, need, run_tool

SAMPLE = Path(__file__).with_name("sample.c")
EDITIONS = {"old": [], "shifted": ["-DSHIFTED"], "edited": ["-DSHIFTED", "-DEDITED"]}
IMPORTS = ("say", "first", "second", "third", "fourth", "fifth")
# The ISA, and the compiler with its flags.
TARGETS = {
    "x86-64": ("x86", "gcc -fPIC"),
    "no-plt": ("x86", "gcc -fPIC -fno-plt"),
    "fixed": ("x86", "gcc -fno-pie"),
    "i386": ("x86", "gcc -m32 -fPIC"),
    "aarch64": ("aarch64", "clang --target=aarch64-linux-gnu -fPIC"),
    "thumb": ("arm", "arm-linux-gnueabihf-gcc -fPIC"),
    "arm": ("arm", "arm-linux-gnueabihf-gcc -marm -fPIC"),
    "riscv": ("riscv", "riscv64-linux-gnu-gcc -fPIC"),
    "mac-x86": ("x86", "clang --target=x86_64-apple-macos12"),
    "mac-arm": ("aarch64", "clang --target=arm64-apple-macos12"),
    "windows-x86": ("x86", "clang --target=x86_64-pc-windows-msvc"),
    "windows-arm": ("aarch64", "clang --target=aarch64-pc-windows-msvc"),
}


def link(target, unit, linked):
    if target.startswith("mac"):
        flags = "-arch arm64 -fixup_chains" if target == "mac-arm" else "-arch x86_64 -no_fixup_chains"
        flags += " -dylib -undefined dynamic_lookup -platform_version macos 12 12"
        run_tool("ld64.lld", *flags.split(), unit, "-o", linked)
    elif target.startswith("windows"):
        names, library = unit.parent.parent / "other.def", unit.parent.parent / f"{target}.lib"
        if not library.exists():
            names.write_text("\n".join(["LIBRARY other.dll", "EXPORTS", *IMPORTS, ""]))
            machine = "arm64" if target == "windows-arm" else "i386:x86-64"
            run_tool("llvm-dlltool", "-m", machine, "-d", names, "-l", library)
        flags = ["/dll", "/noentry", "/nodefaultlib", "/noimplib", "/debug:symtab"]
        run_tool("lld-link", *flags, unit.name, f"../{library.name}", f"/out:{linked.name}", cwd=unit.parent)
    elif target == "aarch64":
        run_tool("aarch64-linux-gnu-gcc", "-shared", "-nostdlib", unit, "-o", linked)
    elif target == "fixed":
        stubs = "".join(f"void {name}() {{}}" for name in IMPORTS)
        run_tool("gcc", "-static", "-nostdlib", "-Wl,-e,caller", unit, "-x", "c", "-", "-o", linked, input=stubs)
    else:
        run_tool(*TARGETS[target][1].split(), "-shared", "-nostdlib", unit, "-o", linked)


@pytest.fixture(scope="module")
def tree(tmp_path_factory):
    tree = tmp_path_factory.mktemp("targets")
    for edition, flags in EDITIONS.items():
        (tree / edition).mkdir()
        for target, (_, compiler) in TARGETS.items():
            unit = tree / edition / f"{target}.o"
            debug = "-gdwarf-4" if target.startswith("windows") else "-g"
            run_tool(*compiler.split(), "-O2", debug, *flags, "-c", SAMPLE.name, "-o", unit, cwd=SAMPLE.parent)
            link(target, unit, unit.with_suffix(".linked"))
    for target in ("x86-64", "i386", "aarch64", "thumb", "arm", "riscv", "mac-arm"):
        stripped = tree / "old" / f"{target}.stripped"
        run_tool("llvm-strip", "-x" if "mac" in target else "-s", stripped.with_suffix(".linked"), "-o", stripped)
    return tree


@pytest.fixture(scope="module")
def built(tree, tmp_path_factory):
    return index(tmp_path_factory.mktemp("database"), tree)


FILES = [f"{target}.{kind}" for target in TARGETS for kind in ("o", "linked")]
each_file = pytest.mark.parametrize("file", FILES)


def by_name(built, sql, path):
    found = {}
    for name, *rest in built.rows(sql, path):
        found.setdefault(name.removeprefix("_"), []).append(rest[0] if len(rest) == 1 else tuple(rest))
    return found


def fingerprints(built, path):
    sql = """SELECT name, fingerprint FROM functions WHERE path = ?1
             UNION ALL SELECT name, fingerprint FROM symbols WHERE path = ?1 AND kind = 'data' AND name GLOB '*[dr]s'"""
    return by_name(built, sql, path)


def test_every_file_reads_without_a_word(built):
    without_dsym = "path GLOB '*/mac*.linked' AND message GLOB '*dSYM*'"  # dsymutil was not run
    assert built.rows(f"SELECT path, message FROM diagnostics WHERE NOT ({without_dsym})") == []
    isas = dict(built.rows("SELECT path, isa FROM files WHERE status = 'ok' AND format = 'binary'"))
    assert {file: isas[f"old/{file}"] for file in FILES} == {file: TARGETS[file.split(".")[0]][0] for file in FILES}


@each_file
def test_calls_are_named(built, file):
    sql = "SELECT function, ltrim(callee, '_'), kind, is_tail FROM calls WHERE path = ? AND callee NOT LIKE '%thunk%'"
    calls = by_name(built, sql + " ORDER BY idx", f"old/{file}")
    assert calls["caller"] == [("first", "direct", 0), ("helper", "direct", 0), ("helper", "direct", 0)]
    # 32-bit code that is position-independent must restore the GOT's register, so it cannot jump.
    assert calls["forward"] == [("third", "direct", int(not file.startswith("i386")))]


@each_file
def test_a_jump_table_gives_edges_and_no_call(built, file):
    fans = "SELECT count(*) FROM edges WHERE path = ? AND function GLOB '*choose' GROUP BY source"
    assert max(built.column(fans, f"old/{file}")) in (13, 14)  # ARM's jump also falls through to the default
    assert built.rows("SELECT function FROM calls WHERE path = ? AND kind = 'indirect'", f"old/{file}") == []


@each_file
def test_code_added_above_changes_no_fingerprint(built, file):
    old, shifted = fingerprints(built, f"old/{file}"), fingerprints(built, f"shifted/{file}")
    assert shifted.pop("added")
    assert shifted == old
    assert {"greet", "scale", "choose", "words", "numbers"} <= set(old)


@each_file
def test_edited_data_changes_just_the_fingerprints_that_name_it(built, file):
    old, new = fingerprints(built, f"shifted/{file}"), fingerprints(built, f"edited/{file}")
    changed = {name for name in old if old[name] != new[name]}
    assert changed == {f"edited_{name}" for name in ("string", "constant", "switch", "numbers", "words")}


@pytest.mark.parametrize("target", TARGETS)
def test_source_lines(built, target):
    line = 1 + next(number for number, text in enumerate(SAMPLE.read_text().splitlines()) if "void greet" in text)
    sql = "SELECT DISTINCT source_file, source_line FROM instructions WHERE path = ? AND function GLOB '*greet'"
    assert built.rows(sql + " AND source_line NOT NULL", f"old/{target}.o") == [("sample.c", line)]


@pytest.mark.parametrize("target", ["x86-64", "i386", "aarch64", "thumb", "arm", "riscv", "mac-arm"])
def test_stripping_loses_only_names(built, target):
    sql = "SELECT address, size, n_instructions, n_blocks FROM functions WHERE path = ? ORDER BY address"
    assert built.rows(sql, f"old/{target}.stripped") == built.rows(sql, f"old/{target}.linked")
    helper = built.value("SELECT address FROM functions WHERE path = ? AND name GLOB '*helper'", f"old/{target}.linked")
    callees = "SELECT callee FROM calls WHERE path = ? AND function GLOB '*caller' ORDER BY idx"
    assert built.column(callees, f"old/{target}.stripped")[-2:] == [f"sub_{helper:x}"] * 2


def test_addresses_and_sizes_are_those_of_nm(built, tree):
    listed = [line.split() for line in run_tool("nm", "-S", tree / "old/x86-64.linked").splitlines()]
    want = {row[3]: (int(row[0], 16), int(row[1], 16)) for row in listed if len(row) == 4 and row[2] in "tT"}
    rows = built.rows("SELECT name, address, size FROM functions WHERE path = 'old/x86-64.linked'")
    assert {name: (address, size) for name, address, size in rows} == want
    sums = "SELECT function, min(address), sum(size) FROM instructions WHERE path = 'old/x86-64.linked' GROUP BY 1"
    assert sorted(built.rows(sums)) == sorted(rows)


def test_symbols(built):
    sql = "SELECT name, kind, defined, linkage, size, value FROM symbols WHERE path = 'old/x86-64.linked'"
    symbols = {name: tuple(rest) for name, *rest in built.rows(sql)}
    assert symbols["numbers"] == ("data", 1, "global", 16, ".long 9, 8, 7, 6")
    assert symbols["words"] == ("data", 1, "global", 16, '.quad (string "alpha"); .quad (string "beta")')
    assert symbols["say"] == ("unknown", 0, "global", None, None)
    assert symbols["helper"][:3] == ("function", 1, "local")


@pytest.mark.parametrize(
    ("tool", "targets"),
    [
        ("objdump", ("x86-64", "i386", "mac-x86", "windows-x86")),
        ("aarch64-linux-gnu-objdump", ("aarch64", "mac-arm")),
        ("arm-linux-gnueabihf-objdump", ("thumb", "arm")),
        ("riscv64-linux-gnu-objdump", ("riscv",)),
    ],
)
def test_gnu_objdump_gives_the_same_rows(built, tree, tmp_path, tool, targets):
    files = {f"old/{target}.{kind}": tree / f"old/{target}.{kind}" for target in targets for kind in ("o", "linked")}
    gnu = index(tmp_path, files, objdump=need(tool))
    for sql in (
        "SELECT name, size, n_blocks, frame_size, fingerprint FROM functions WHERE path = ? ORDER BY name",
        "SELECT function, idx, address, opcode, source_line FROM instructions WHERE path = ? ORDER BY 1, 2",
    ):
        assert [gnu.rows(sql, path) for path in files] == [built.rows(sql, path) for path in files]


def test_an_unwind_entry_whose_exception_table_is_reached_through_a_pointer(tmp_path):
    source = "".join(
        f"{name}:\n.cfi_startproc\n.cfi_lsda 0x9b, table\nmovl ${n}, %eax\nret\n.cfi_endproc\n"
        for n, name in enumerate(["one", "two"], 1)
    )
    out = build(tmp_path, {"a.s": f"{source}.data\ntable: .quad 0\n"}, "gcc -shared -nostdlib -s a.s -o out/a.so")
    built = index(tmp_path, out)
    assert (built.column("SELECT size FROM functions"), built.column("SELECT message FROM diagnostics")) == ([6, 6], [])
