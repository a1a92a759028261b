"""What the views hold for one module whose answers can be read off its text."""

import json

import pytest

from support import index, run_tool

NODES = "SELECT node, kind, is_distinct, fields FROM metadata"


@pytest.fixture(scope="module")
def db(tmp_path_factory, tour):
    return index(tmp_path_factory.mktemp("tour"), {"tour.ll": tour})


def test_llvm_accepts_the_tour(tour):
    assert "!dbg" in run_tool("opt", "-S", input=tour)


def test_file(db):
    assert db.rows("SELECT status, isa, target, producer FROM files") == [
        ("ok", "llvm", "x86_64-unknown-linux-gnu", "tour compiler 1.0")
    ]
    assert db.rows("SELECT line, name, arguments FROM directives WHERE line NOT IN (3, 4) ORDER BY line") == [
        (2, "source_filename", '"tour.c"'),
        (6, "module asm", '"nop; nop"'),
        (11, "comdat", "$shared = comdat any"),
    ]
    assert dict(db.rows("SELECT name, definition FROM types")) == {
        "struct.pair": "{ i8, i64 }",
        "struct.ns::box": "{ %struct.pair, [3 x i16] }",
    }


def test_symbols(db):
    columns = "name, kind, defined, linkage, section, size, value, fingerprint NOT NULL, is_anonymous"
    assert db.rows(f"SELECT {columns} FROM symbols WHERE name NOT IN ('steps', 'route', 'unwinder') ORDER BY 1") == [
        (".str.1", "data", 1, "private", None, 9, 'c"50%d; {x\\00"', 1, 1),
        ("box", "data", 1, "internal", None, 24, "zeroinitializer", 1, 0),
        ("names", "data", 1, "external", ".rodata.names", 16, "[ptr @.str.1, ptr null]", 1, 0),
        ("outside", "data", 0, "external", None, None, None, 0, 0),
        ("print", "function", 0, "external", None, None, None, 0, 0),
        ("shared", "function", 1, "linkonce_odr", None, None, None, 0, 0),
        ("sum", "function", 1, "external", None, None, None, 0, 0),
        ("twin", "alias", 1, "weak", None, None, "sum", 1, 0),
    ]
    assert db.value("SELECT type FROM symbols WHERE name = 'print'") == "i32 (ptr, ...)"


def test_function(db):
    [(signature, attributes, *place)] = db.rows(
        "SELECT signature, attributes, line, source_file, source_line FROM functions WHERE name = 'sum'"
    )
    assert signature == "i32 (ptr noundef readonly, i32)"
    assert json.loads(attributes) == ["dso_local", "nounwind", "memory(argmem: read)", '"target-cpu"="x86-64"']
    assert place == [20, "café.c", 10]


def test_blocks_and_edges(db):
    assert db.rows("SELECT label, first_idx, loop_depth FROM blocks WHERE function = 'sum' ORDER BY block") == [
        ("entry", 0, 0),
        ("loop", 1, 1),
        ("exit", 9, 0),
    ]
    assert db.rows("SELECT function, source, target FROM edges WHERE function != 'sum' ORDER BY 1, 2, 3") == [
        ("route", 0, 1),
        ("route", 0, 2),
        ("shared", 0, 1),
        ("shared", 0, 2),
    ]


def test_instructions(db):
    columns = "line, opcode, type, category, vector_bits, flags"
    assert db.rows(f"SELECT {columns} FROM instructions WHERE function = 'shared' ORDER BY idx") == [
        (41, "invoke", "i32", "call", None, "[]"),
        (45, "shufflevector", "<8 x float>", "shuffle", 256, "[]"),
        (46, "call", "void", "system", None, "[]"),
        (47, "call", "void", "call", None, "[]"),
        (48, "cmpxchg", "{ i32, i1 }", "atomic", None, '["weak","acq_rel","monotonic"]'),
        (49, "ret", "void", "return", None, "[]"),
        (52, "landingpad", "{ ptr, i32 }", "system", None, '["cleanup"]'),
        (54, "resume", "void", "return", None, "[]"),
    ]
    assert db.value("SELECT type FROM instructions WHERE opcode = 'extractvalue'") == "i64"


def test_text_is_one_line_without_attachments_or_groups(db):
    assert db.column("SELECT text FROM instructions WHERE line IN (29, 41, 46, 59) ORDER BY line") == [
        "%value = load i32, ptr %item, align 4",
        "%text = invoke i32 (ptr, ...) @print(ptr nonnull @.str.1, double 2.500000e+00) to label %fine unwind label "
        "%failed",
        'call void asm sideeffect "mov %eax, %eax ; !1", "~{eax}"()',
        "switch i8 %key, label %other [ i8 -3, label %match i8 9, label %match ]",
    ]


def test_operands(db):
    sql = "SELECT kind, text, type, value, def_idx FROM operands WHERE function = ? AND idx = ? ORDER BY pos"
    assert db.rows(sql, "sum", 1) == [
        ("immediate", "0", "i32", 0, None),
        ("label", "%entry", "label", None, None),
        ("value", "%next", "i32", None, 6),
        ("label", "%loop", "label", None, None),
    ]
    assert db.rows(sql, "shared", 4) == [
        ("argument", "%cell", "ptr", None, None),
        ("immediate", "7", "i32", 7, None),
        ("value", "%text", "i32", None, 0),
    ]


def test_calls(db):
    assert db.rows("SELECT idx, callee, kind FROM calls ORDER BY idx") == [
        (0, "print", "direct"),
        (3, None, "indirect"),
    ]


def test_source_lines_and_inlining(db):
    assert db.rows(
        "SELECT idx, source_file, source_line, source_column FROM instructions WHERE source_file NOT NULL ORDER BY 1"
    ) == [
        (0, "café.c", 11, 3),
        (4, "peek.h", 2, 9),
        (5, "café.c", None, None),
    ]
    assert db.rows("SELECT idx, inlined, source_file, source_line FROM inline_frames ORDER BY source_line") == [
        (4, "_Z4peekv", "peek.h", 6),
        (4, "fetch", "café.c", 11),
    ]


def test_metadata(db):
    nodes = {node: (kind, distinct, json.loads(fields)) for node, kind, distinct, fields in db.rows(NODES)}
    assert sorted(nodes) == list(range(18))
    assert nodes[1] == ("DIFile", 0, {"filename": "café.c", "directory": "/src"})
    assert nodes[2] == ("tuple", 0, [2, "Debug Info Version", 3])
    assert nodes[4][2] == {"name": "sum", "line": 10, "spFlags": "DISPFlagDefinition | DISPFlagOptimized"}
    assert nodes[7] == ("DILocation", 0, {"line": 2, "column": 9, "atomGroup": 1, "atomRank": 2})
    assert nodes[11] == ("tuple", 1, [None, None, "note"])
    links = db.rows(
        "SELECT node, CAST(field AS TEXT), target FROM metadata_links WHERE node IN (5, 7, 11) ORDER BY 1, 2"
    )
    assert links == [(5, "types", 10), (7, "inlinedAt", 15), (7, "scope", 8), (11, "0", 11)]
    assert db.rows("SELECT pos, node FROM named_metadata WHERE name = 'llvm.ident'") == [(0, 3)]


def test_attachments_and_records(db):
    assert db.rows("SELECT idx, kind, node FROM attachments WHERE idx = 4 OR idx IS NULL ORDER BY node") == [
        (None, "dbg", 4),
        (4, "dbg", 7),
        (None, "note", 11),
        (4, "range", 12),
    ]
    assert db.rows("SELECT idx, kind, variable, node, value FROM debug_records") == [
        (0, "value", "count", 9, "i32 %count")
    ]


def test_printed_and_respaced_metadata_give_the_same_rows(db, tmp_path, tour):
    respaced = index(tmp_path, {"tour.ll": tour.replace(" = !", "  =\n!").replace(": ", ":  ")})
    for sql in (NODES, "SELECT node, field, target FROM metadata_links", "SELECT idx, kind, node FROM attachments"):
        assert sorted(respaced.rows(sql), key=repr) == sorted(db.rows(sql), key=repr)


def test_source_lines_survive_leaving_metadata_out(read, tour):
    whole, lean = read(tour), read(tour, metadata=False)
    assert lean.functions["sum"].sources == whole.functions["sum"].sources != []
    assert lean.functions["sum"].inline_sites == whole.functions["sum"].inline_sites != []
    assert lean.fingerprints == whole.fingerprints
