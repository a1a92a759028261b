"""Every byte of real binaries has one owner, and the totals are those of other tools."""

import re

import pytest

from codegendb.ingest.readers.binary.sizes.namespaces import packages_of
from support import build, index, run_tool

SOURCE = """const char table[3000] = {1}; int level = 5; char buffer[7000];
extern const char nickname[3000] __attribute__((alias("table")));
int show(const char *text) { return *(volatile const char *)text; }
__attribute__((noinline)) int alone(int n) { return show("said by one function alone") + table[n] * level; }
__attribute__((noinline)) int first(void) { return show("said by two functions") + 1; }
__attribute__((noinline)) int second(void) { return show("said by two functions") + 2; }
int main(int count, char **words) { buffer[count] = 1; return alone(count) + first() + second(); }
"""
PORTABLE = re.sub(r"extern const.*", "", SOURCE)
BARE = "-nostdlib -fuse-ld=lld -fno-stack-protector"
BUILDS = {
    "gcc.o": "gcc -g -c -ffunction-sections -fdata-sections a.c",
    "gcc": "gcc -g a.c",
    "fixed": "gcc -no-pie a.c",
    "static": "gcc -static a.c",
    "lld.so": "clang -g -fuse-ld=lld -fPIC -shared a.c",
    "mold": "gcc -fuse-ld=mold a.c",
    "thumb": "arm-linux-gnueabihf-gcc a.c",
    "riscv": "riscv64-linux-gnu-gcc a.c",
    "mac.o": "clang -target arm64-apple-macos12 -g -c b.c",
    "mac": f"clang -target x86_64-apple-macos12 {BARE} b.c",
    "windows.obj": "clang -target x86_64-pc-windows-msvc -g -c b.c",
    "windows.exe": f"clang -target x86_64-pc-windows-msvc {BARE} -Wl,/entry:main,/debug:symtab b.c",
}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sizes")
    commands = [f"{command} -O1 -fno-inline -o out/{name}" for name, command in BUILDS.items()]
    commands += ["strip out/gcc -o out/stripped", "llvm-objcopy --strip-sections out/gcc out/bare"]
    out = build(folder, {"a.c": SOURCE, "b.c": PORTABLE}, *commands)
    (out / "appended").write_bytes((out / "gcc").read_bytes() + b"a signature")
    return out, index(folder, out)


def test_sizes_add_up_to_the_file_to_each_section_and_to_the_segments(built):
    out, db = built
    assert dict(db.rows("SELECT path, sum(file_size) FROM sizes GROUP BY 1")) == {
        file.name: file.stat().st_size for file in out.iterdir()
    }
    by_section = "SELECT path, section, sum(file_size), sum(memory_size) FROM {} WHERE section NOT NULL GROUP BY 1, 2"
    assert db.rows(by_section.format("sizes")) == [
        row for row in db.rows(by_section.format("sections")) if any(row[2:])
    ]
    memory = db.rows("SELECT path, sum(memory_size) FROM sizes WHERE section IS NOT '.tbss' GROUP BY 1")
    assert set(db.rows("SELECT path, sum(memory_size) FROM segments GROUP BY 1")) < set(memory)
    assert db.rows("SELECT path, file_size FROM sizes WHERE section ISNULL AND kind = 'other' AND path != 'mac'") == [
        ("appended", 11)
    ]


@pytest.mark.parametrize("name", ["gcc.o", "gcc", "static", "thumb"])
def test_sections_and_segments_are_readelfs(built, name):
    out, db = built
    printed = run_tool("llvm-readelf", "-SlW", out / name)
    want = [
        (section, int(size, 16) * (kind != "NOBITS"), int(size, 16) * ("A" in flags))
        for section, kind, size, flags in re.findall(r"(?m)\] (\S+) +(\S+) +\w+ \w+ (\w+) \w\w +([A-Za-z]*) ", printed)
        if section != "NULL"
    ]
    assert db.rows("SELECT section, file_size, memory_size FROM sections WHERE path = ? ORDER BY pos", name) == want
    loads = [tuple(int(each, 16) for each in row) for row in re.findall("LOAD" + r" +(\w+)" * 5, printed)]
    columns = "file_offset, address, load_address, file_size, memory_size"
    assert db.rows(f"SELECT {columns} FROM segments WHERE path = ? ORDER BY pos", name) == loads


@pytest.mark.parametrize("name", BUILDS)
def test_a_symbol_owns_its_bytes_once_and_the_strings_that_only_it_uses(built, name):
    _, db = built
    rows = db.rows("SELECT ltrim(name, '_'), kind, file_size, memory_size, is_own FROM sizes WHERE path = ?", name)
    padding = 15 if name.startswith(("mac", "windows")) else 0
    [(kind, stored, size)] = [row[1:4] for row in rows if row[0] in ("table", "nickname")]
    assert kind == "constants" and stored == size and 3000 <= size <= 3000 + padding
    [(kind, stored, size)] = [row[1:4] for row in rows if row[0] == "buffer"]
    assert (kind, size) == ("bss", 7000) and stored <= (512 if name == "windows.exe" else 0)  # PE stores whole blocks
    strings = {row[0]: row[2:] for row in rows if row[1] == "strings"}
    assert strings["alone"] == (27, 27, 0) and strings[None][0] >= 22 and not strings.keys() & {"first", "second"}


@pytest.mark.parametrize("name", ["gcc.o", "gcc", "thumb", "mac.o", "mac", "windows.obj", "windows.exe"])
def test_symbols_have_nms_addresses_and_a_size(built, name):
    out, db = built
    listed = re.findall(r"(?m)^(\w+) \w (_?(?:table|level|buffer|alone|main))$", run_tool("llvm-nm", out / name))
    found = {row[0]: row[1:] for row in db.rows("SELECT name, address, size FROM symbols WHERE path = ?", name)}
    assert len(listed) == 5 and all(
        found[symbol][0] == int(address, 16) and found[symbol][1] for address, symbol in listed
    )


def test_a_string_whose_end_is_another_is_shared_from_there(tmp_path):
    source = """int puts(const char *); void one(void) { puts("no such file"); } void other(void) { puts("such file"); }
    int main(void) { return 0; }"""
    db = index(tmp_path, build(tmp_path, {"a.c": source}, "gcc -O2 a.c -o out/a"))
    assert db.rows("SELECT name, file_size FROM sizes WHERE kind = 'strings'") == [("one", 3), (None, 10)]


def test_sizes_stand_when_the_disassembler_fails(built, tmp_path):
    file = built[0] / "gcc"
    db = index(tmp_path, {"a": file}, objdump="false")
    assert db.value("SELECT status FROM files") == "partial"
    assert db.value("SELECT sum(file_size) FROM sizes") == file.stat().st_size
    assert db.rows("SELECT kind FROM sizes WHERE name = 'alone'") == [("code",)]
    assert db.value("SELECT count(*) FROM reachability") == 0


def test_a_size_that_no_memory_could_hold_is_damage(built, tmp_path):
    data = (built[0] / "gcc.o").read_bytes().replace((7000).to_bytes(8, "little"), b"\xff" * 8)
    db = index(tmp_path, {"a.o": data})
    assert "no memory could hold" in " ".join(db.column("SELECT message FROM diagnostics WHERE severity = 'error'"))
    assert db.value("SELECT sum(file_size) FROM sizes") == len(data)


def test_size_by_crate_agrees_with_nm(tmp_path):
    sources = {
        "shapes.rs": """pub struct Square(pub u32); pub static SIDES: [u32; 64] = [4; 64];
            impl std::fmt::Display for Square { fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                write!(f, "{}", SIDES[self.0 as usize]) } }""",
        "app.rs": 'fn main() { println!("{}", shapes::Square(std::env::args().count() as u32)); }',
    }
    link = "rustc app.rs --extern shapes=libshapes.rlib -C prefer-dynamic -o out/app"
    out = build(tmp_path, sources, "rustc --crate-type lib shapes.rs", link)
    listed = re.findall(
        r"(?m)^\w+ (\w+) \w <?(shapes|app)::",
        run_tool("llvm-nm", "-SC", out / "app").replace("_$LT$", "<").replace("..", "::"),
    )
    want = {crate: sum(int(size, 16) for size, each in listed if each == crate) for crate in ("app", "shapes")}
    sql = "SELECT package, sum(memory_size) FROM sizes WHERE is_own AND package IN ('app', 'shapes') GROUP BY 1"
    assert dict(index(tmp_path, out).rows(sql)) == want and want["shapes"] > 256


@pytest.mark.parametrize("target", ["x86_64-linux-gnu", "arm64-apple-macos12", "x86_64-pc-windows-msvc"])
def test_a_cxx_symbols_package_is_its_outermost_namespace(tmp_path, target):
    source = """namespace net { namespace tcp { int open(int n) { static int calls = 1; return calls += n; } }
      int port = 80; struct Peer { virtual int id() const; }; int Peer::id() const { return 1; } Peer peer;
      template <class T> T twice(T t) { return t + t; } template int twice(int); }
    struct Widget { Widget(); int draw(); }; Widget::Widget() {} int Widget::draw() { return 2; }
    int plain(net::Peer *) { return 3; }"""
    db = index(tmp_path, build(tmp_path, {"a.cpp": source}, f"clang -target {target} -fno-rtti -c a.cpp -o out/a.o"))
    found = db.rows("SELECT demangled, package FROM sizes WHERE demangled NOT NULL")
    assert len(found) >= 9
    assert [row for row in found if row[1] != (None if re.search("Widget|plain", row[0]) else "net")] == []


def test_packages_of_rust_and_go_names():
    want = {
        "_ZN42_$LT$$RF$T$u20$as$u20$core..fmt..Debug$GT$3fmt17h0123456789abcdefE": "core",
        "_RNvXs_NtCs1234_4demo5shapeNtB4_6SquareNtNtCs5678_4core3fmt7Display3fmt": "demo",
        "github.com/x/y%2ev2.(*T).Run": "github.com/x/y.v2",
        "slices.Sort[net/http.Header]": "slices",
    }
    assert packages_of([*want, "memcpy", "type:.eq.main.T"], is_go=True) == want
    assert packages_of(["parse.cold", "count.1"], is_go=False) == {}
