"""Calls between files, bound as real loaders bind them. Where this machine can run a program, that is the oracle."""

import sqlite3
from contextlib import closing

import pytest

import codegendb
from codegendb import IngestOptions, Retention
from codegendb.queries.contents import stored
from support import Indexed, all_rows, build, index, run_tool, stored_counts, write_tree

SHARED = "gcc -fPIC -shared"
WINDOWS = "clang --target=x86_64-pc-windows-msvc -O1 -c"
DLL = "lld-link /nologo /dll /noentry"
MAC = "clang --target=arm64-apple-macos12 -O1 -c"
LD64 = "ld64.lld -arch arm64 -platform_version macos 12 12"


def says(name, text):
    return f'int puts(const char *); void {name}(void) {{ puts("{text}"); }}\n'


def calls(name, *callees):
    return "".join(f"void {each}(void);" for each in callees) + (
        f"int {name}(void) {{ {''.join(f'{each}();' for each in callees)} return 0; }}\n"
    )


def reached(db, function, path):
    """The functions with bodies that it reaches, each with its file."""
    return {row for row in db.query("all-callees", "path callee", function=function, path=path) if row[0]}


def unresolved(db, symbol):
    return db.query("unresolved-imports", "path symbol", symbol=symbol)


def test_only_an_export_of_a_program_overrides_a_librarys_function(tmp_path):
    sources = {
        "app.c": says("report", "app") + calls("main", "work"),
        "old.c": "void work(void) {}",
        "new.c": says("report", "libw.so") + calls("work", "report"),
    }
    link = "gcc app.c -Lout -lw -Wl,-rpath,$ORIGIN"
    commands = [f"{link} -o out/quiet", f"{link} -rdynamic -o out/loud", f"{SHARED} new.c -o out/libw.so"]
    out = build(tmp_path, sources, f"{SHARED} old.c -o out/libw.so", *commands)
    db = index(tmp_path, out)
    assert [run_tool(out / name).strip() for name in ("quiet", "loud")] == ["libw.so", "app"]
    assert reached(db, "main", "quiet") == {("libw.so", "work"), ("libw.so", "report")}
    assert reached(db, "main", "loud") == {("libw.so", "work"), ("loud", "report")}
    assert reached(db, "work", "libw.so") == {("libw.so", "report"), ("loud", "report")}
    callers = db.query("all-callers", "path caller", function="report")
    assert {("quiet", "main"), ("loud", "main"), ("libw.so", "work")} <= set(callers)


@pytest.mark.parametrize(("first", "expected"), [("V1", "old"), ("V0", "new")])
def test_an_import_with_no_version_gets_the_first_version_or_else_the_default(tmp_path, first, expected):
    versions = '__asm__(".symver work_old,work@V1\\n.symver work_new,work@@V2");\n'
    sources = {
        "app.c": calls("main", "work"),
        "old.c": "void work(void) {}",
        "new.c": says("old", "old")
        + says("new", "new")
        + calls("work_old", "old")
        + calls("work_new", "new")
        + versions,
        "map": ("V0 { };" if first == "V0" else "") + "V1 { global: work; local: *; }; V2 { global: work; } V1;",
    }
    out = build(
        tmp_path,
        sources,
        f"{SHARED} old.c -o out/libw.so",
        "gcc app.c -Lout -lw -Wl,-rpath,$ORIGIN -o out/app",
        f"{SHARED} new.c -Wl,--version-script=map -o out/libw.so",
    )
    assert run_tool(out / "app").strip() == expected
    assert {name for _, name in reached(index(tmp_path, out), "main", "app")} & {"old", "new"} == {expected}


def test_run_paths_choose_between_libraries_of_one_name(tmp_path):
    """DT_RPATH also serves the libraries that a program loads. With DT_RUNPATH, the nearer one is taken."""
    sources = {f"{name}.c": says("work", f"{name}/libw.so") for name in ("bin", "far", "mid")}
    sources |= {"direct.c": calls("main", "work"), "indirect.c": calls("main", "relay"), "r.c": calls("relay", "work")}
    indirect = "gcc indirect.c -Lout/mid -lr -Wl,-rpath-link,out/far,-rpath,$ORIGIN/../far:$ORIGIN/../mid"
    out = build(
        tmp_path,
        sources,
        "mkdir out/bin out/far out/mid",
        *(f"{SHARED} {name}.c -o out/{name}/libw.so" for name in ("bin", "far", "mid")),
        f"{SHARED} r.c -Lout/far -lw -o out/mid/libr.so",
        "gcc direct.c -Lout/far -lw -Wl,--enable-new-dtags,-rpath,/none:${ORIGIN}/../far -o out/bin/relative",
        f"gcc direct.c -Lout/far -lw -Wl,-rpath,{tmp_path}/out/far -o out/bin/absolute",
        f"{indirect},--disable-new-dtags -o out/bin/inherited",
        f"{indirect},--enable-new-dtags -o out/bin/kept",
    )
    db = index(tmp_path, out)
    for name in ("relative", "absolute", "inherited"):
        assert run_tool(out / "bin" / name).strip() == "far/libw.so"
        assert [path for path, callee in reached(db, "main", f"bin/{name}") if callee == "work"] == ["far/libw.so"]
    order = db.rows("SELECT pos, library FROM loaded_libraries WHERE path = 'bin/kept' ORDER BY pos")
    assert order == [(1, "mid/libr.so"), (2, "mid/libw.so")]
    assert db.value("SELECT runpath FROM binaries WHERE path = 'bin/relative'") == '["/none","${ORIGIN}/../far"]'


def test_an_import_is_unresolved_unless_a_file_exports_it_in_its_version(tmp_path):
    sources = {
        "plugin.c": calls("run", "hidden", "shown"),
        "host.c": "void hidden(void) {} void shown(void) {} int main(void) { return 0; }",
        "lib.c": "void parse(void) {}",
        "app.c": calls("main", "parse"),
        **{f"{name}.map": f"{name} {{ global: parse; local: *; }};" for name in ("V1", "V2")},
    }
    out = build(
        tmp_path,
        sources,
        f"{SHARED} plugin.c -o out/plugin.so",
        "gcc -c plugin.c -o out/unlinked.o -Drun=other",
        "gcc host.c -Wl,--export-dynamic-symbol=shown -o out/host",
        f"{SHARED} lib.c -Wl,--version-script=V2.map -o out/libp.so",
        "gcc app.c -Lout -lp -o out/app",
        f"{SHARED} lib.c -Wl,--version-script=V1.map -o out/libp.so",
    )
    db = index(tmp_path, out)
    found = [row for name in ("hidden", "shown", "parse") for row in unresolved(db, name)]
    assert found == [("plugin.so", "hidden"), ("app", "parse")]


def test_a_pe_import_leads_to_its_dlls_export_by_name_ordinal_or_forwarder(tmp_path):
    imports = {
        "first": "only_first\nrelayed\nrelayed_by_ordinal\nring",
        "SECOND": "start\ntransmit @19 NONAME\nunnamed @20 NONAME\ngone",
    }
    names = "only_first relayed relayed_by_ordinal ring start transmit unnamed gone".split()  # noqa: SIM905
    sources = {
        "first.c": "int start(void) { return 1; } int only_first(void) { return 2; } int gone(void) { return 3; }",
        "second.c": "".join(
            f"int {name}(void) {{ return {n}; }}" for n, name in enumerate(["start", "transmit", "unnamed", "a", "b"])
        ),
        "app.c": calls("entry", *names).replace("void ", "__declspec(dllimport) void "),
        **{f"{name}.def": f"LIBRARY {name}.dll\nEXPORTS\n{lines}\n" for name, lines in imports.items()},
    }
    first = "start only_first gone relayed=second.a relayed_by_ordinal=second.#30 ring=second.ring"
    second = "start transmit,@19 unnamed,@20,NONAME a b,@30 ring=first.ring"
    out = build(
        tmp_path,
        sources,
        f"{WINDOWS} first.c second.c app.c",
        *(
            f"{DLL} {name}.o /noimplib /out:out/{name}.dll /export:" + " /export:".join(exports.split())
            for name, exports in (("first", first), ("second", second))
        ),
        *(f"llvm-dlltool -m i386:x86-64 -d {name}.def -l {name}.lib" for name in imports),
        "lld-link /nologo /entry:entry /export:entry /subsystem:console app.o first.lib SECOND.lib "
        "/noimplib /out:out/app.exe",
    )
    db = index(tmp_path, out)
    bound = db.rows("""SELECT b.name, b.provider, iif(f.name GLOB 'sub_*', 'sub', f.name)
        FROM bindings b JOIN functions f ON f.function_id = b.target_id""")
    assert sorted(bound) == [
        ("SECOND_19", "second.dll", "transmit"),
        ("SECOND_20", "second.dll", "sub"),
        ("only_first", "first.dll", "only_first"),
        ("relayed", "second.dll", "a"),
        ("relayed_by_ordinal", "second.dll", "b"),
        ("start", "second.dll", "start"),
    ]
    assert unresolved(db, "*") == [("app.exe", "gone"), ("app.exe", "ring")]
    assert db.query("callers", "path caller callee", function="transmit") == [("app.exe", "entry", "transmit")]


@pytest.mark.parametrize("fixups", ["-fixup_chains", "-no_fixup_chains"])
def test_a_mach_o_import_leads_to_its_library_or_to_what_that_re_exports(tmp_path, fixups):
    sources = {
        "first.c": "void start(void) {} void only_first(void) {}",
        "second.c": "void start(void) {}",
        "inner.c": "void deep(void) {}",
        "binder.s": ".globl dyld_stub_binder\ndyld_stub_binder: ret\n",
        "app.c": calls("main", "only_first", "start", "deep"),
    }
    library = f"{LD64} {fixups} -dylib"
    out = build(
        tmp_path,
        sources,
        f"{MAC} first.c second.c inner.c app.c binder.s",
        "mkdir out/lib",
        f"{library} binder.o -install_name /usr/lib/libSystem.B.dylib -o libSystem.dylib",
        f"{library} inner.o -install_name {tmp_path}/out/lib/libinner.dylib -o out/lib/libinner.dylib",
        f"{library} first.o -exported_symbol _only_first -install_name @rpath/libfirst.dylib -o libfirst.dylib",
        f"{library} first.o -install_name @rpath/libfirst.dylib -o out/lib/libfirst.dylib",
        f"{library} second.o -reexport_library out/lib/libinner.dylib -install_name @rpath/libsecond.dylib "
        "-o out/lib/libsecond.dylib",
        f"{library} second.o -install_name @rpath/libsecond.dylib -o out/libsecond.dylib",
        f"{LD64} {fixups} app.o libfirst.dylib out/lib/libsecond.dylib libSystem.dylib "
        "-rpath @executable_path/lib -o out/app",
    )
    assert reached(index(tmp_path, out), "_main", "app") == {
        ("lib/libfirst.dylib", "_only_first"),
        ("lib/libsecond.dylib", "_start"),
        ("lib/libinner.dylib", "_deep"),
    }


def assembly(name, *callees):
    return f".globl {name}\n.type {name},@function\n{name}:\n" + "".join(f"call {each}\n" for each in callees) + "ret\n"


CHAIN = {f"{n}.s": assembly(f"f{n}", f"f{n + 1}", "outside") for n in range(6)}
TARGETS = """SELECT c.function, f.name, f.path FROM call_targets c JOIN functions f ON f.function_id = c.target_id
    WHERE c.snapshot = ? AND f.snapshot = c.snapshot"""


def test_nights_share_bindings_and_a_moved_function_is_found_again(tmp_path):
    db = index(tmp_path, CHAIN, snapshot="1")
    first = stored_counts(db.db)
    index(tmp_path, CHAIN, snapshot="2")
    assert {table for table, n in stored_counts(db.db).items() if n != first[table]} == {
        "_snapshot",
        "_file",
        "_function",
    }
    assert all_rows(db.db, "1") == all_rows(db.db, "2")

    index(tmp_path, CHAIN | {"3.s": assembly("extra") + CHAIN["3.s"]}, snapshot="3")
    assert sorted(db.rows(TARGETS, "3")) == [(f"f{n}", f"f{n + 1}", f"{n + 1}.s") for n in range(5)]
    assert stored_counts(db.db)["_binding_set"] <= first["_binding_set"] + 2

    index(tmp_path, {name: text for name, text in CHAIN.items() if name != "1.s"}, snapshot="4")
    assert "f1" in db.column("SELECT name FROM unresolved_symbols WHERE snapshot = '4'")
    codegendb.prune(db.db, Retention(snapshots=["1", "3", "4"]))
    assert (stored_counts(db.db), codegendb.verify(db.db)) == (first, [])


def test_merged_shards_are_bound_as_the_whole_is(tmp_path):
    tree, shards = write_tree(tmp_path / "tree", CHAIN), [tmp_path / f"{n}.db" for n in (1, 2)]
    whole = index(tmp_path, tree, snapshot="night")
    for n, db in enumerate(shards, 1):
        codegendb.index(tree, db, IngestOptions(snapshot="night", shard=(n, 2), jobs=1))
    assert sum(len(Indexed(db).rows(TARGETS, "night")) for db in shards) < 5
    codegendb.merge(shards[0], shards[1:])
    assert (all_rows(shards[0], "night"), codegendb.verify(shards[0])) == (all_rows(whole.db, "night"), [])


def test_linked_files_with_no_stored_exports_are_bound_by_their_symbols(tmp_path):
    """Format 2 stored none. `merge` binds anew what is left when they are taken away."""
    sources = {
        "app.c": says("report", "app") + calls("main", "work"),
        "w.c": says("report", "w") + calls("work", "report"),
    }
    db = index(tmp_path, build(tmp_path, sources, f"{SHARED} w.c -o out/libw.so", "gcc app.c -Lout -lw -o out/app"))
    with closing(sqlite3.connect(db.db)) as connection:
        connection.executescript("DELETE FROM _dynamic_symbol; UPDATE _binary SET runpath = NULL")
    codegendb.merge(tmp_path / "old.db", [db.db])
    assert reached(Indexed(tmp_path / "old.db"), "main", "app") == {("libw.so", "work"), ("app", "report")}


def test_verify_finds_a_binding_that_leads_nowhere(tmp_path):
    db = index(tmp_path, CHAIN)
    with closing(sqlite3.connect(db.db)) as connection, connection:
        connection.execute("UPDATE _binding SET target = 7")
    assert [each.message for each in codegendb.verify(db.db)] == [
        "5 bindings lead to no file or function of their snapshot"
    ]


def test_handlers_that_dispatch_through_one_table_take_linear_space(tmp_path):
    n = 40
    handlers = "".join(
        f".globl h{i}\n.type h{i},@function\nh{i}: movzwl (%rsi),%edi\njmp *table(,%rdi,8)\n.size h{i},.-h{i}\n"
        for i in range(n)
    )
    entries = "".join(f".quad h{i}\n" for i in range(n)) + ".quad far\n"
    source = f"{handlers}.section .rodata\n.type table,@object\ntable:\n{entries}.size table,.-table\n"
    db = index(tmp_path, {"x.s": source, "far.s": assembly("far")})
    assert db.value("SELECT count(*) FROM uses WHERE kind = 'call' AND via = 'pointer'") == n * (n + 1)
    counts = stored_counts(db.db)
    assert counts["_use"] + counts["_dispatch_target"] < 5 * n
    for callee in ("h7", "far"):
        assert len(db.query("callers", "caller", function=callee)) == n
    assert ("far.s", "far") in reached(db, "h0", "x.s")
    with codegendb.open(db.db) as database:
        function_id = db.value("SELECT function_id FROM functions WHERE name = 'h7'")
        assert sum(each.is_call for each in stored.users_of_function(database.connection, function_id)) == n
