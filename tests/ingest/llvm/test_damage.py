"""Cut, damaged and outsized files."""

import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from codegendb.ingest.readers.lines import text_chunks
from codegendb.ingest.readers.llvm import splitter
from support import index

GOOD = "define i32 @good(i32 %x) {\n  ret i32 %x\n}\n"


@settings(max_examples=30)
@given(st.integers(1, 400), st.sampled_from([" ", "\n"]))
def test_chunk_boundaries_change_no_token(tour, size, gap):
    def cut(size):
        found = list(splitter.stretches(text_chunks(io.BytesIO(text.encode()), size)))
        assert all(text.startswith(stretch.text, stretch.offset) for stretch in found)
        assert all(stretch.line == text.count("\n", 0, stretch.offset) + 1 for stretch in found)
        return " ".join(stretch.text for stretch in found).split(), [p for p in found if p.kind == splitter.FUNCTION]

    text = tour.replace(", ", "," + gap).replace("{ ", "{" + gap)
    assert cut(size) == cut(len(text))


@settings(max_examples=150)
@given(st.data())
def test_any_prefix_keeps_only_whole_functions(read, tour, data):
    length = data.draw(st.integers(0, len(tour)))
    out = read(tour[:length])
    whole = list({"sum": 10, "shared": 8, "route": 4}.items())[: (tour[:length] + "\n").count("\n}\n")]
    assert [(name, len(function.shapes)) for name, function in out.functions.items()] == whole
    if tour.index("\n@steps") < length - 1 < tour.index("\n!13"):
        assert out.errors


def test_a_cut_file_does_not_guess_attributes(read, tour):
    out = read(tour[: tour.index("declare")])
    assert out.functions["sum"].attributes is None
    assert out.errors == [(20, "!13 and 3 more are used and never defined: the file is cut or damaged")]


def test_what_a_person_left_out_is_only_a_warning(read):
    out = read("define void @f() #0 {\n  call void @g()\n  ret void\n}\n")
    assert out.diagnostics == [(1, "warning", "#0 and 1 more are used and never defined")]


@pytest.mark.parametrize(
    ("damage", "line", "message"),
    [
        ('\n@s = constant [2 x i8] c"a\n', 2, "a string is never closed"),
        ("define void @f() {\n  ret void\n", 1, "no whole body"),
        ("define void @f() {\n  %a = add i8 1\n  ret void\n}\n", 3, "expected ',', found 'ret'; @f is left out"),
        ("define void @f() {\n  %a = add i8 1, 2\n}\n", 3, "a block ends without a terminator"),
        ("define void @f(i8 %a) {\n  %a = freeze i8 0\n  ret void\n}\n", 2, "%a is defined twice"),
        ("define void @f() {\n  what is this\n  ret void\n}\n", 2, "expected an instruction, found 'what'"),
        ("!0 = !{}\n!1 = !DIFile(name: \n!2 = !{}\n!3 = !{}\n", 2, "expected a value"),
        ("!0 = !{}\n!0 = !{}\n", None, "!0 is defined twice"),
        ("@g = global i8 0\n)\n", 2, "expected a definition or declaration, found ')'"),
        ("%t = type " + "[1 x " * 100_000 + "i8" + "]" * 100_000 + "\n", 1, "nested more than 200 deep"),
        ("@g = global i8 " + "{" * 100_000 + "\n", 1, "nested more than 200 deep"),
        ("@g = external global i8" + "*" * 100_000 + "\n", 1, "nested more than 200 deep"),
    ],
    ids=lambda each: str(each)[:30],
)
def test_damage_costs_one_entity(read, damage, line, message):
    out = read(damage + GOOD)
    [(where, what)] = out.errors
    assert (where, list(out.functions)) == (line, ["good"])
    assert message in what


def test_a_value_that_is_never_defined_is_an_error(read):
    out = read(GOOD.replace("ret i32 %x", "ret i32 %y"))
    assert (out.errors, out.functions["good"].refs) == ([(1, "%y is used in @good and never defined")], ["[null]"])


def test_rings_of_scopes_locations_and_types_end(read):
    out = read(
        'target datalayout = "e"\n%t = type { %t }\n@g = global %t undef\n'
        "define void @f() {\n  ret void, !dbg !0\n}\n"
        "!0 = !DILocation(line: 4, scope: !1, inlinedAt: !0)\n!1 = !DILexicalBlock(scope: !1)\n"
    )
    assert (out.functions["f"].sources[0][1], out.symbols["g"].size) == (4, None)


def test_long_initialisers_are_cut_for_show_and_whole_for_the_fingerprint(read):
    def table(last, gap=" "):
        return read(f"@t = constant [30001 x i8] [{f'i8 1,{gap}' * 30_000}i8 {last}]\n").symbols["t"]

    assert len(table(1).value) == 4096
    assert table(1).fingerprint == table(1, "\n").fingerprint != table(2).fingerprint


@pytest.mark.parametrize("text", ["!0 = !{f}", "!0 = !DICompileUnit(language: 06)\n!1 = !{}"])
def test_findings_of_the_fuzzer(read, text):
    assert "good" in read(text + "\n" + GOOD).functions


def test_other_things_named_ll(tmp_path):
    db = index(
        tmp_path,
        {
            "scanner.ll": "/* words */\n%{\n#define X\n%}\n%%\n[0-9]+ { return 1; }\n",
            "prose.ll": "Dear reader,\n",
            "zeros.ll": bytes(500),
            "empty.ll": "; nothing\n",
            "latin.ll": b"; caf\xe9\n" + GOOD.encode().replace(b"@good", b'@"caf\xe9"'),
        },
    )
    assert dict(db.rows("SELECT path, status FROM files")) == {
        "scanner.ll": "skipped",
        "prose.ll": "skipped",
        "zeros.ll": "failed",
        "empty.ll": "ok",
        "latin.ll": "ok",
    }
    assert db.column("SELECT name FROM functions") == ["caf\\xe9"]
