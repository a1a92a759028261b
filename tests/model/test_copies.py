"""Which files are marked as copies. What each was made from is known from the commands that built it."""

import json
import sqlite3
from contextlib import closing

import pytest

import codegendb
from support import REPOSITORY, Indexed, build, index, need

WORK = """extern int sink(const char *, int); static __thread int calls; int table[64];
int sum(int *p, int n) { int s = 0; while (n--) s += p[n] * SCALE / (n + 3); return s + calls++; }
int report(int n) {
  for (int i = 0; i < n; i++) table[i & 63] += sink("at", i) ^ sink("and", table[(i * 7) & 63] / (i + 9));
  return sink("done", n % 1000003) + sum(table, n);
}
int dropped(int *p, int n) { while (n--) p[n] = p[n] * p[n + 1] - sink("never", n) / (p[0] | 1); return *p; }
"""
SOURCES = {
    "work.c": WORK,
    "main.c": "int report(int); int sink(const char *s, int n) { return s[n & 1] * n; }\n"
    "int main(int n, char **w) { return report(n) + report(w[0][0]); }\n",
    "spare.c": "int spare(int *p, int n) { int s = 1; while (n--) s = s * 31 + (p[n] >> 3) % 11; return s; }\n",
    "data.c": "const int primes[] = {2, 3, 5, 7};\n",
}
COMPILERS = [
    "gcc",
    "clang -fuse-ld=lld",
    "aarch64-linux-gnu-gcc",
    "arm-linux-gnueabihf-gcc",
    "riscv64-linux-gnu-gcc",
]


def copies(indexed):
    return dict(indexed.rows("SELECT path, copy_of FROM files"))


def commands(compiler, folder="out", flags="-O2 -DSCALE=7"):
    flags += " -w -ffunction-sections"
    return [
        f"mkdir -p {folder}",
        f"{compiler} {flags} -S work.c -o {folder}/work.s",
        *(f"{compiler} {flags} -c {name}.c -o {folder}/{name}.o" for name in ("work", "main", "spare")),
        f"ar rc {folder}/lib.a {folder}/work.o {folder}/spare.o",
        f"{compiler} {folder}/main.o {folder}/lib.a -Wl,--gc-sections,--build-id=none -o {folder}/app",
    ]


@pytest.mark.parametrize("compiler", COMPILERS)
def test_each_form_is_a_copy_of_the_program_and_what_nothing_links_counts(tmp_path, compiler):
    out = build(tmp_path, SOURCES, *commands(compiler), "llvm-strip out/app -o out/bare", "cp out/app out/installed")
    unlinked = {"lib.a(spare.o)": None, "spare.o": "lib.a(spare.o)"}
    parts = ("work.s", "work.o", "lib.a(work.o)", "main.o")
    whole = index(tmp_path, out)
    assert copies(whole) == {"app": None, **dict.fromkeys((*parts, "bare", "installed"), "app"), **unlinked}
    assert json.loads(whole.value("SELECT held_by FROM files WHERE path = 'work.s'")) == [
        "app",
        "lib.a(work.o)",
        "work.o",
    ]
    counted = "SELECT sum(n_instructions) FROM functions WHERE path IN ('app', 'lib.a(spare.o)')"
    assert (whole.summary.instructions, whole.summary.copies) == (whole.value(counted), 7)

    whole.db.unlink()
    stripped = index(tmp_path, out, exclude=["app", "installed"])
    assert copies(stripped) == {"bare": None, **dict.fromkeys(parts, "bare"), **unlinked}


def test_each_configuration_has_its_own_copies(tmp_path):
    configurations = {"debug": "-O0 -DSCALE=7", "release": "-O2 -DSCALE=7"}
    steps = [each for name, flags in configurations.items() for each in commands("gcc", f"out/{name}", flags)]
    # Neither is linked. The second differs from the object that is in one constant alone.
    steps += [
        "gcc -O1 -DSCALE=7 -c work.c -o out/other.o",
        "gcc -O2 -ffunction-sections -DSCALE=9 -c work.c -o out/near.o",
    ]
    found = copies(index(tmp_path, build(tmp_path, SOURCES, *steps)))
    for name in configurations:
        assert {found[f"{name}/{each}"] for each in ("work.s", "work.o", "main.o")} == {f"{name}/app"}
    assert (found["other.o"], found["debug/app"], found["release/app"]) == (None, None, None)


def test_of_two_objects_with_the_same_names_only_the_linked_one_is_a_copy(tmp_path):
    source = "int scale(int n) { return n * n + LIMIT; }\nint main(int n) { return scale(n) - LIMIT; }\n"
    steps = [f"gcc -O1 -w -DLIMIT={limit} -c a.c -o out/{limit}.o" for limit in (11, 12, 13)]
    out = build(tmp_path, {"a.c": source}, *steps, "gcc out/12.o -o out/app")
    assert copies(index(tmp_path, out)) == {"11.o": None, "12.o": "app", "13.o": None, "app": None}


def test_many_programs_each_get_their_own_main(tmp_path):
    names = [f"test{number}" for number in range(12)]
    sources = {f"{name}.c": f"int main(int n) {{ return n * n + {n + 20}; }}\n" for n, name in enumerate(names)}
    steps = [f"gcc -O1 -w -c {name}.c -o out/objects/{name}.o" for name in names]
    steps += [f"gcc out/objects/{name}.o -o out/{name}" for name in names]
    found = copies(index(tmp_path, build(tmp_path, sources, "mkdir out/objects", *steps)))
    assert found == dict.fromkeys(names) | {f"objects/{name}.o": name for name in names}


def test_partial_links_listings_data_and_ir(tmp_path):
    out = build(
        tmp_path,
        SOURCES,
        *(f"gcc -O2 -DSCALE=7 -c {name}.c -o out/{name}.o" for name in ("work", "main", "spare", "data")),
        "ld -r out/spare.o out/data.o -o out/joined.o",
        "cp out/joined.o out/joined.ko",
        "gcc out/main.o out/work.o -o out/app",
        "sh -c 'objdump -d out/app > out/app.lst'",
        "clang -O2 -DSCALE=7 -S -emit-llvm work.c -o out/work.ll",
        "llvm-as out/work.ll -o out/work.bc",
    )
    need("llvm-dis")
    assert copies(index(tmp_path, out)) == {
        **dict.fromkeys(("app", "joined.ko", "work.bc")),
        **dict.fromkeys(("app.lst", "main.o", "work.o"), "app"),
        **dict.fromkeys(("spare.o", "data.o", "joined.o"), "joined.ko"),
        "work.ll": "work.bc",
    }
    (tmp_path / "test.db").unlink()
    assert copies(index(tmp_path, out, include=["app.lst", "main.o"])) == {"app.lst": None, "main.o": None}


@pytest.mark.parametrize("differing", ["-DIN_CODE=5 -DIN_DATA=3", "-DIN_CODE=3 -DIN_DATA=5"])
@pytest.mark.parametrize("strip", ["strip", "llvm-strip"])
def test_a_stripped_program_is_no_copy_of_one_that_differs_in_a_constant(tmp_path, differing, strip):
    source = "int table[2] = {1, IN_DATA};\nint main(int n) { return table[n] + IN_CODE; }\n"
    link = "gcc -O1 -w a.c -Wl,--build-id=none"
    steps = [f"{link} -DIN_CODE=3 -DIN_DATA=3 -o out/app", f"{link} {differing} -o out/other"]
    steps += [f"{strip} out/app -o out/stripped", f"{strip} out/other"]
    found = copies(index(tmp_path, build(tmp_path, {"a.c": source}, *steps)))
    assert found == {"app": None, "other": None, "stripped": "app"}


def test_shards_are_marked_once_they_are_joined(tmp_path):
    out = build(tmp_path, SOURCES, *commands("gcc"))
    for number in (1, 2, 3):
        codegendb.index(
            out, tmp_path / f"{number}.db", codegendb.IngestOptions(snapshot="n", shard=(number, 3), jobs=1)
        )
    codegendb.merge(tmp_path / "all.db", [tmp_path / f"{number}.db" for number in (1, 2, 3)])
    assert (
        copies(Indexed(tmp_path / "all.db")) == copies(index(tmp_path, out))
        and copies(Indexed(tmp_path / "all.db"))["main.o"]
    )


def test_migration_marks_the_copies_of_old_snapshots(tmp_path):
    with closing(sqlite3.connect(tmp_path / "test.db")) as connection:
        connection.executescript((REPOSITORY / "tests/model/formats/2.sql").read_text())
        # The same module once more, as bitcode.
        connection.executescript(
            """CREATE TEMP TABLE twin AS SELECT * FROM _unit WHERE format = 'llvm-ir' ORDER BY id LIMIT 1;
            CREATE TEMP TABLE first AS SELECT * FROM _file WHERE unit_id = (SELECT id FROM twin);
            UPDATE twin SET id = 999, digest = x'01', format = 'bitcode';
            INSERT INTO _unit SELECT * FROM twin;
            INSERT INTO _file SELECT 999, snapshot_id, 'module.bc', 999, 1, 'other' FROM first"""
        )
        [(path,)] = connection.execute("SELECT path FROM first")
    codegendb.migrate(tmp_path / "test.db")
    assert Indexed(tmp_path / "test.db").rows("SELECT path, copy_of FROM files WHERE copy_of NOT NULL") == [
        (path, "module.bc")
    ]
