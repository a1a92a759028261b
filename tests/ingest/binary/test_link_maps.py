"""Which library and object each byte came from, by the maps of four linkers."""

import json
import re
import shutil

import pytest

from support import build, cli, index, need

SOURCES = {
    "app/main.c": 'int lookup(int); int level = 5; char buffer[100]; const char *greet(void) { return "hello there"; }'
    "int main(void) { return lookup(level) + buffer[1] + *greet(); }",
    "lib/gfx/font.c": "const char font[FONT] = {1}; char cache[64];"
    'const char *name(void) { return "a fixed font"; }'
    "int lookup(int n) { return font[n] + cache[n]++; }",
}


def linked(folder, linker="bfd", font=300, map_name="app.map", more=""):
    need({"bfd": "ld", "gold": "ld.gold", "lld": "ld.lld"}.get(linker, linker))
    (folder / "my libs").mkdir(parents=True, exist_ok=True)
    return build(
        folder,
        SOURCES,
        f"gcc -O1 -g -DFONT={font} -fno-inline -ffunction-sections -c app/main.c lib/gfx/font.c",
        "ar rc 'my libs/libfont (1).a' font.o",
        f"clang -fuse-ld={linker} {more} main.o 'my libs/libfont (1).a' -Wl,-Map=out/{map_name} -o out/app.elf",
    )


@pytest.mark.parametrize("linker", ["bfd", "gold", "lld", "mold"])
def test_each_byte_has_its_library_object_and_folder(tmp_path, linker):
    db = index(tmp_path, linked(tmp_path, linker, map_name="app.elf.map"))
    assert db.rows("SELECT path, status FROM files") == [("app.elf", "ok")] and db.summary.warnings == []
    owners = {name: tuple(rest) for name, *rest in db.rows("SELECT DISTINCT name, library, object, folder FROM sizes")}
    in_library = "my libs/libfont (1).a", "font.o", f"{tmp_path}/lib/gfx"
    assert {owners[name] for name in ("font", "cache", "lookup", "name")} == {in_library}
    assert {owners[name] for name in ("main", "level", "buffer", "greet")} == {(None, "main.o", f"{tmp_path}/app")}
    assert db.rows("SELECT object FROM sizes WHERE object NOT NULL AND kind IN ('linking', 'symbols', 'debug')") == []
    assert db.value("SELECT sum(file_size) FROM sizes") == db.value("SELECT size FROM files")

    code = db.value("SELECT sum(size) FROM functions WHERE name IN ('lookup', 'name')")
    libraries = db.query("size-by-library", "library code_bytes constant_bytes data_bytes stored_bytes ram_bytes")
    constants = 300 + len("a fixed font\0")
    assert (in_library[0], code, constants, 64, code + constants, 64) in libraries
    assert db.query("size-by-object", "object bytes", library="*font*") == [("font.o", code + constants + 64)]
    folders = {name: rest for name, *rest in db.query("size-by-folder", "folder bytes own_bytes", limit=-1)}
    assert folders[in_library[2]] == [code + constants + 64] * 2 and f"{tmp_path}/lib" not in folders
    assert folders[str(tmp_path)] == [folders[in_library[2]][0] + folders[f"{tmp_path}/app"][0], 0]
    assert sum(own for _, own in folders.values()) == sum(
        db.query("memory-use", "code_bytes constant_bytes data_bytes")[0]
    )


def test_the_diff_says_which_library_grew_wherever_it_was_built(tmp_path):
    index(tmp_path, linked(tmp_path / "old"))
    db = index(tmp_path, linked(tmp_path / "new", font=812))
    shares = json.loads(cli("diff", "--db", db.db, "--format", "json").stdout)["shares"]
    assert [(each["kind"], each["name"], each["new_bytes"] - each["old_bytes"]) for each in shares] == [
        ("library", "my libs/libfont (1).a", 512),
        ("object", "libfont (1).a(font.o)", 512),
        ("folder", f"{tmp_path}/new/lib/gfx", 512),
    ]
    assert re.search(r"By library\n.*\n  my libs/libfont \(1\)\.a .* \(\+512", cli("diff", "--db", db.db).stdout)


@pytest.mark.parametrize("linker", ["bfd", "lld", "mold"])
def test_a_map_of_another_link_is_reported_and_not_used(tmp_path, linker):
    out = linked(tmp_path / "own", linker)
    own = (out / "app.map").read_bytes()
    faults = {
        (linked(tmp_path / "larger", linker, font=400) / "app.map").read_bytes(): "of another link, in which",
        re.sub(rb"\b(main|greet)\n", lambda name: b"greet\n" if name[1] == b"main" else b"main\n", own): " is at 0x",
        own[: own.rindex(b".bss")]: "cut short",
        b"": "not a whole map",
    }
    for content, reason in faults.items():
        (out / "app.map").write_bytes(content)
        db = index(tmp_path, out)
        [warning] = db.summary.warnings
        assert warning.message.startswith("the map app.map was not used: ") and reason in warning.message
        assert db.summary.parsed == 1 and db.rows("SELECT 1 FROM sizes WHERE object NOT NULL") == []
    assert "needs the linker's map" in cli("query", "size-by-library", "--db", db.db).stderr
    (out / "app.map").write_bytes(own)
    assert [index(tmp_path, out).summary.parsed for _ in range(2)] == [1, 0]
    assert db.column("SELECT DISTINCT map_file FROM binaries WHERE map_file NOT NULL") == ["app.map"]


def test_a_map_serves_however_it_was_saved_and_after_stripping(tmp_path):
    out = linked(tmp_path)
    text = (out / "app.map").read_text()
    translated = text.replace("Memory Configuration", "Speichereinrichtung").replace("size before relaxing", "Größe")
    for number, content in enumerate([text.replace("\n", "\r\n").encode("utf-16"), translated.encode("latin-1")]):
        shutil.copy(out / "app.elf", out / f"{number}.elf")
        (out / f"{number}.map").write_bytes(content)
    build(tmp_path, {"out/lib.map": "V1 { global: f; local: *; };"}, "strip out/app.elf", "cp out/app.elf out/lib.so")
    db = index(tmp_path, out)
    rows = db.query("size-by-library", "path library data_bytes", copies=1)
    assert db.summary.warnings == [] and [row[1] for row in rows if row[0] == "lib.so"] == ["(no map)"]
    assert sorted(path for path, library, size in rows if "font" in library and size == 64) == [
        "0.elf",
        "1.elf",
        "app.elf",
    ]
