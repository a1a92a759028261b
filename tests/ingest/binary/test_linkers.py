"""The ways in which linkers and assemblers encode stubs and relocations."""

import mmap
import struct

import pytest

from codegendb.ingest.formats import magic
from codegendb.ingest.readers.binary.reader import load
from support import index, run_tool

CALLS = """int plain(int), taken(int);
void *address(void) { return taken; }
int f(int x) { return plain(x) + taken(x); }"""
POINTERS = """extern int outer[], other[]; static int inner[99];
int *table[12] = {inner, inner + 1, inner + 2, inner + 3, outer, outer + 2, 0, inner + 50, other - 1};
int plain(int); int f(int x) { return plain(outer[x]) + other[3]; }"""
TABLE = "inner; inner+4; inner+8; inner+12; outer; outer+8; inner+200; other-4"

X86, I386, A64, RISCV = "x86_64-linux-gnu", "i686-linux-gnu", "aarch64-linux-gnu", "riscv64-linux-gnu"
ARM, THUMB, THUMB_ONLY = "armv7-linux-gnueabihf", "thumbv7-linux-gnueabihf", "thumbv7m-linux-gnueabi"
MARKED_X86, MARKED_A64 = f"{X86} -fcf-protection", f"{A64} -mbranch-protection=standard"
LINKS = {
    X86: ["ld.gold", "ld.lld", "mold", "ld.lld -z retpolineplt", "ld.lld -z retpolineplt -z now"],
    MARKED_X86: ["ld.bfd", "ld.lld"],
    I386: ["ld.bfd -m elf_i386 -z ibtplt", "ld.gold", "ld.lld", "mold", "mold -s", "ld.lld -z retpolineplt"],
    A64: [f"{A64}-ld.gold", "ld.lld", "mold"],
    MARKED_A64: [f"{A64}-ld -z pac-plt", "ld.lld -z pac-plt"],
    ARM: ["arm-linux-gnueabihf-ld --long-plt", "arm-linux-gnueabihf-ld.gold", "mold"],
    THUMB: ["arm-linux-gnueabihf-ld", "ld.lld"],
    THUMB_ONLY: ["arm-linux-gnueabihf-ld", "ld.lld"],
    RISCV: [f"{RISCV}-ld", "ld.lld", "mold"],
}


def unit(folder, source, target, *flags):
    file = folder / "unit.o"
    run_tool("clang", *f"--target={target}".split(), "-O1", "-fPIC", *flags, "-c", "-xc", "-", "-o", file, input=source)
    return file


def linked(file, command):
    run_tool(*command.split(), file, "-o", file.with_name("linked"))
    return file.with_name("linked").read_bytes()


def without_sections(library):
    """Clears e_shoff."""
    at, width = (40, 8) if library[4] == 2 else (32, 4)
    return library[:at] + bytes(width) + library[at + width :]


def section_header(data, name, folder):
    """The position of a 64-bit file's header for the section, and of its contents."""
    (folder / "probed").write_bytes(data)
    rows = [line for line in run_tool("readelf", "-SW", folder / "probed").splitlines() if f" {name} " in line]
    at = struct.unpack_from("<Q", data, 40)[0] + 64 * int(rows[0].partition("[")[2].partition("]")[0])
    return at, struct.unpack_from("<Q", data, at + 24)[0]


def patched(data, at, field):
    return data[:at] + field + data[at + len(field) :]


def callees(found, path):
    return found.column("SELECT callee FROM calls WHERE path = ? AND function IN ('f', '_f', '#f') ORDER BY idx", path)


def pointers(found, path):
    value = found.value("SELECT value FROM symbols WHERE path = ? AND name GLOB '*table'", path)
    return "; ".join(field.split()[1].lstrip("_") for field in value.split("; ") if not field.endswith(" 0"))


def test_every_linkers_stubs_are_seen_through(tmp_path):
    files = {}
    for target, commands in LINKS.items():
        made = unit(tmp_path, CALLS, target)
        files |= {f"{target} {command}": linked(made, f"{command} -shared") for command in commands}
    found = index(tmp_path, files)
    assert found.rows("SELECT path, message FROM diagnostics") == []
    assert {path: callees(found, path) for path in files} == {path: ["plain", "taken"] for path in files}


def test_packed_relocations_say_what_plain_ones_do(tmp_path):
    packings = ["none", "android", "relr", "android+relr --use-android-relr-tags", "none -z rel", "android -z rela"]
    files = {}
    for target in (A64, I386):
        made = unit(tmp_path, POINTERS, target)
        files |= {f"{target} {how}": linked(made, f"ld.lld -shared --pack-dyn-relocs={how}") for how in packings}
    bare = {f"{path} bare": without_sections(data) for path, data in files.items()}
    found = index(tmp_path, files | bare)
    assert found.rows("SELECT path, message FROM diagnostics WHERE severity = 'error'") == []
    assert {path: pointers(found, path) for path in files} == dict.fromkeys(files, TABLE)
    assert all(callees(found, path) == ["plain"] for path in files | bare)
    # A file without sections has no name for `inner`, but all of its forms agree.
    sql = (
        "SELECT count(DISTINCT value), min(value) FROM symbols WHERE name = 'table' AND path GLOB '*bare' GROUP BY size"
    )
    assert [(count, value.count("(") > 4 and "outer+8" in value) for count, value in found.rows(sql)] == [(1, True)] * 2


def test_crel_says_what_rel_and_rela_do(tmp_path):
    files = {}
    for target in (X86, I386, A64, ARM, THUMB, RISCV):
        files[f"{target}.o"] = unit(tmp_path, POINTERS, target, "-g").read_bytes()
        files[f"{target}.crel"] = unit(
            tmp_path, POINTERS, target, "-g", "-Wa,--crel,--allow-experimental-crel"
        ).read_bytes()
        assert b".crel.text" in files[f"{target}.crel"]
    found = index(tmp_path, files)
    assert found.rows("SELECT path, message FROM diagnostics") == []
    for path in [path for path in files if path.endswith(".crel")]:
        assert (pointers(found, path), callees(found, path)) == (TABLE, ["plain"])
        for sql in ("SELECT text, source_line FROM instructions", "SELECT fingerprint FROM functions"):
            assert found.rows(f"{sql} WHERE path = ?", path) == found.rows(f"{sql} WHERE path = ?", path[:-4] + "o")


def test_addends_of_mach_o_imports(tmp_path):
    link = "ld64.lld -arch arm64 -platform_version macos 13 13 -dylib -undefined dynamic_lookup"
    files, addends = {}, (8, 1000, -3, 1 << 33)
    for addend in addends:
        made = unit(tmp_path, f"extern char outer[]; char *table = outer + {addend};", "arm64-apple-macos13")
        files |= {f"{addend}{how}": linked(made, f"{link} {how}") for how in ("-fixup_chains", "-no_fixup_chains")}
    found = index(tmp_path, files)
    assert [pointers(found, path) for path in files] == [f"outer{addend:+}" for addend in addends for _ in range(2)]


def test_what_is_not_understood_is_reported(tmp_path):
    made = unit(tmp_path, POINTERS, X86)
    plain, library = made.read_bytes(), linked(made, "ld.lld -shared --pack-dyn-relocs=android")
    header, table = section_header(plain, ".rela.data", tmp_path)
    link = "ld64.lld -arch arm64 -platform_version macos 13 13 -dylib -undefined dynamic_lookup -fixup_chains"
    chained = linked(unit(tmp_path, POINTERS, "arm64-apple-macos13"), link)
    page_size_and_format = struct.pack("<HH", 0x4000, 2)
    files = {
        "type": patched(plain, table + 8, b"\xc8"),
        "table": patched(plain, header + 4, struct.pack("<I", 0x60000077)),
        "packing": library.replace(b"APS2", b"APS9"),
        "stub": patched(library, section_header(library, ".plt", tmp_path)[1] + 16, b"\x90"),
        "chain": chained.replace(page_size_and_format, struct.pack("<HH", 0x4000, 77)),
    }
    found = index(tmp_path, files)
    said = {path: found.rows("SELECT severity, message FROM diagnostics WHERE path = ?", path)[0] for path in files}
    for path, severity, words in [
        ("type", "warning", "type 200"),
        ("table", "error", ".rela.data"),
        ("packing", "error", "APS9"),
        ("stub", "warning", "stubs"),
        ("chain", "error", "format 77"),
    ]:
        assert said[path][0] == severity and words in said[path][1]
    assert callees(found, "stub")[0].startswith("stub_")
    assert [each.kind.unknown_type for each in loaded(files["type"]).section_named(".data").relocations[:2]] == [
        200,
        None,
    ]


def loaded(data):
    mapped = mmap.mmap(-1, len(data))
    mapped.write(data)
    return load(magic.container(data), mapped)


@pytest.mark.parametrize("linker", ["ld.bfd", "ld.lld", "ld.bfd -s"])
def test_symbol_versions(tmp_path, linker):
    source = """int puts(const char *); int now(void) { return puts(""); } int plain(void) { return 2; }
    int before(void) { return 1; } asm(".symver before, now@ONE");"""
    (tmp_path / "map").write_text("ONE {}; TWO { now; } ONE;")
    libc = run_tool("gcc", "-print-file-name=libc.so.6").strip()
    library = linked(unit(tmp_path, source, X86), f"{linker} -shared --version-script={tmp_path / 'map'} {libc}")
    for data in (library, without_sections(library)):
        versions = {(name.name.partition("@")[0], name.version) for name in loaded(data).names}
        assert versions >= {("now", "ONE"), ("now", "TWO"), ("plain", None), ("puts", "GLIBC_2.2.5")}
        assert ("now", None) not in versions


def test_big_and_hybrid_coff_objects(tmp_path):
    run_tool("objcopy", "-O", "pe-bigobj-x86-64", unit(tmp_path, CALLS, "x86_64-w64-mingw32"), tmp_path / "big.o")
    files = {"big.o": (tmp_path / "big.o").read_bytes(), "plain.o": (tmp_path / "unit.o").read_bytes()}
    assert magic.anonymous_class(files["big.o"]) == magic.BIG_OBJECT_CLASS
    run_tool("clang", "--target=arm64ec-pc-windows-msvc", "-O1", "-c", "-xc", "-", "-o", tmp_path / "ec.o", input=CALLS)
    found = index(tmp_path, files | {"ec.o": tmp_path / "ec.o"})
    assert found.rows("SELECT path, message FROM diagnostics") == []
    sql = "SELECT name, size, fingerprint FROM functions WHERE path = ?"
    assert found.rows(sql, "big.o") == found.rows(sql, "plain.o")
    assert callees(found, "big.o") == ["plain", "taken"]
    assert found.rows("SELECT isa, target FROM files WHERE path = 'ec.o'") == [("aarch64", "coff-arm64ec")]
    assert callees(found, "ec.o") == ["#plain", "#taken"]


def test_tables_that_disagree_are_not_ok(tmp_path):
    made = unit(tmp_path, CALLS, X86)
    plain, stripped = made.read_bytes(), linked(made, "ld.lld -shared -s")
    hidden = linked(unit(tmp_path, CALLS, X86, "-fvisibility=hidden"), "ld.lld -shared -s")
    text, symbols = (section_header(plain, name, tmp_path) for name in (".text", ".symtab"))
    size = struct.unpack_from("<Q", plain, symbols[0] + 32)[0]
    mach_o = unit(tmp_path, CALLS, "x86_64-apple-macos13").read_bytes()
    coff = unit(tmp_path, CALLS, "x86_64-w64-mingw32").read_bytes()
    narrow = linked(unit(tmp_path, CALLS, I386), "ld.lld -shared -Ttext=0x77000")
    link = "lld-link /dll /noentry /nodefaultlib /noimplib /export:f /out:f.dll"
    run_tool(*link.split(), unit(tmp_path, "void f(void) {}", "x86_64-w64-mingw32").name, cwd=tmp_path)
    dll = (tmp_path / "f.dll").read_bytes()
    files = {
        "last address": narrow.replace(struct.pack("<3I", 1, 6, 0x77000), struct.pack("<3I", 1, 6, 0xFFFFFFF8)),
        "many exports": dll.replace(struct.pack("<3I", 1, 1, 1), struct.pack("<3I", 1, 1, 1 << 30)),
        "short text": patched(plain, text[0] + 32, b"\x08"),
        "exports": patched(stripped, section_header(stripped, ".text", tmp_path)[0] + 32, b"\x08"),
        "unwound": patched(hidden, section_header(hidden, ".text", tmp_path)[0] + 32, b"\x08"),
        "half a symbol": patched(plain, symbols[0] + 32, struct.pack("<Q", size + 5)),
        "no section": patched(plain, symbols[1] + size - 2 * 24 + 6, b"\x77"),
        "mach-o": patched(mach_o, mach_o.index(b"__text\0") + 40, b"\x08"),
        "coff": patched(coff, coff.index(b".text\0") + 16, b"\x08"),
    }
    found = index(tmp_path, files | {"not code": patched(plain, text[0] + 8, b"\x02")})
    assert sorted(found.column("SELECT DISTINCT path FROM diagnostics WHERE message GLOB '*damaged*'")) == sorted(files)
    assert found.column("SELECT path FROM files WHERE status = 'ok'") == ["not code"]
    assert "not marked as code" in found.value("SELECT message FROM diagnostics WHERE path = 'not code'")
