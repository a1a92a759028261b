"""The depths of stack that are stored with a snapshot."""

import codegendb
from codegendb import IngestOptions, Retention
from support import Indexed, all_rows, build, index, stored_counts, write_tree

DEPTHS = "SELECT function, stack_bytes FROM stack_depths WHERE snapshot = ?"


def function(name, size, body="", end="ret"):
    code = f"subq ${size - 8}, %rsp\n{body}\naddq ${size - 8}, %rsp\n{end}"
    return f".text\n.globl {name}\n.type {name}, @function\n{name}:\n{code}\n.size {name}, .-{name}\n"


def tree(leaf):
    return {"a.s": function("top", 16, "call leaf"), "b.s": function("leaf", leaf), "c.s": function("apart", 32)}


def test_an_unchanged_file_gets_the_depths_of_a_changed_callee_and_the_rest_are_shared(tmp_path):
    db = index(tmp_path, tree(104), snapshot="1")
    first = stored_counts(db.db)
    index(tmp_path, tree(200), snapshot="2")
    assert dict(db.rows(DEPTHS, "1")) == {"top": 120, "leaf": 104, "apart": 32}
    assert dict(db.rows(DEPTHS, "2")) == {"top": 216, "leaf": 200, "apart": 32}
    assert stored_counts(db.db)["_depth_set"] == first["_depth_set"] + 2
    codegendb.prune(db.db, Retention(snapshots=["2"]))
    assert (stored_counts(db.db), codegendb.verify(db.db)) == (first, [])


def test_merged_shards_have_the_depths_of_the_whole(tmp_path):
    folder, shards = write_tree(tmp_path / "tree", tree(104)), [tmp_path / f"{n}.db" for n in (1, 2, 3)]
    for number, shard in enumerate(shards, 1):
        codegendb.index(folder, shard, IngestOptions(snapshot="n", shard=(number, 3), jobs=1))
    codegendb.merge(tmp_path / "all.db", shards)
    whole = index(tmp_path, folder, snapshot="n")
    assert all_rows(tmp_path / "all.db", "n")["stack_depths"] == all_rows(whole.db, "n")["stack_depths"]
    assert dict(Indexed(tmp_path / "all.db").rows(DEPTHS, "n"))["top"] == 120


def test_a_chain_through_a_shared_dispatch_table(tmp_path):
    handlers = "".join(function(f"h{n}", 16 + 8 * n, end="jmp *table(,%rdi,8)") for n in range(40))
    entries = "".join(f".quad h{n}\n" for n in range(40))
    table = f".section .rodata\n.balign 8\n.type table, @object\ntable:\n{entries}.size table, .-table\n"
    source = function("run", 1000, "call *table(,%rdi,8)") + handlers + table
    db = index(tmp_path, build(tmp_path, {"a.s": source}, "gcc -nostdlib -no-pie -e run a.s -o out/app"))
    assert db.value("SELECT count(*) FROM _dispatch_target") == 40
    columns = "stack_bytes chain is_recursive has_indirect_call"
    assert db.query("deepest-calls", columns, function="run") == [(1328, "run > h39", 0, 0)]
    [finding] = db.check("[[stack]]; function = 'run'; max_bytes = 2000")
    assert finding.message.startswith("at most 1,328 bytes: run (1,000) > ")


def test_a_library_has_a_row_for_a_program_only_where_a_chain_needs_it(tmp_path):
    library = function("hook", 16) + "".join(function(name, 16, "call hook@PLT") for name in ("used", "unused"))
    sources = {"lib.s": library} | {
        f"{size}.s": function("main", 16, "call used@PLT") + function("hook", size) for size in (104, 200)
    }
    steps = [f"gcc -nostdlib -rdynamic -e main {size}.s -Lout -lx -o out/p{size}" for size in (104, 200)]
    db = index(tmp_path, build(tmp_path, sources, "gcc -shared -nostdlib lib.s -o out/libx.so", *steps))
    query = """SELECT function, (SELECT path FROM files WHERE file_id = program_id), stack_bytes FROM stack_depths
      WHERE function GLOB '*used' ORDER BY 1, 3"""
    assert db.rows(query) == [
        ("unused", None, 32),
        ("unused", "p200", 216),
        ("used", None, 32),
        ("used", "p104", 120),
        ("used", "p200", 216),
    ]
    assert db.query("deepest-calls", "stack_bytes chain", function="unused") == [(216, "unused > hook")]
    assert db.query("deepest-calls", "path stack_bytes", function="main") == [("p200", 232), ("p104", 136)]
