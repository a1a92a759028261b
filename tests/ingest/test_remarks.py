"""Optimisation records, against what the compilers wrote and LLVM's own tools count."""

import gzip
import io
import json
import re

import pytest

from codegendb.ingest.readers.remarks import json_items
from support import EXAMPLES, build, cli, index, need, run_tool, write_tree

SOURCE = {
    "image.c": EXAMPLES / "src/image.c",
    "main.c": "int median(void *); int main(int n, char **v) { return median(v); }",
}
RECORD = (EXAMPLES / "slowdown/new/image.opt.yaml").read_text()
SAID = "SELECT function, kind, pass, name, message, arguments, source_file, source_line, n FROM remarks WHERE path = ?"


@pytest.mark.parametrize("compiler", ["clang-14", "clang-22"])
def test_all_remarks_are_counted_as_llvm_counts_them(tmp_path, compiler):
    out = build(tmp_path, SOURCE, f"{compiler} -O3 -g -fsave-optimization-record -c image.c -o out/image.o")
    printed = run_tool("llvm-remarkutil", "count", "--parser=yaml", "--group-by=function", out / "image.opt.yaml")
    counted = {name: int(n) for name, n in re.findall(r"(?m)^(\w+),(\d+)$", printed)}
    indexed = index(tmp_path, out, all_remarks=True, snapshot="all")
    assert counted and dict(indexed.rows("SELECT function, sum(n) FROM remarks GROUP BY 1")) == counted
    usual = index(tmp_path, out, snapshot="usual").column("SELECT pass FROM remarks WHERE snapshot = 'usual'")
    assert {"inline", "loop-vectorize"} <= set(usual) and not {"licm", "gvn"} & set(usual)


def test_gcc_says_the_same_in_its_record_as_on_the_terminal(tmp_path):
    command = "gcc -O3 -fsave-optimization-record -fopt-info-vec-optimized=said -c image.c -o out/image.o"
    indexed = index(tmp_path, build(tmp_path, SOURCE, command), include=["*.o"])
    said = set(re.findall(r"image.c:(\d+):\d+: optimized: +(loop vectorized.*)", (tmp_path / "said").read_text()))
    got = indexed.rows("SELECT '' || source_line, message FROM remarks WHERE message GLOB 'loop vectorized*'")
    assert said and set(got) == said
    inlined = "SELECT function FROM remarks WHERE kind = 'passed' AND arguments ->> 'Callee' = 'clamp'"
    assert set(indexed.column(inlined)) == {"brighten", "blur"}


@pytest.mark.parametrize("lto", ["full", "thin"])
def test_the_record_of_a_link(tmp_path, lto):
    need("ld.lld")
    command = f"clang-22 -O2 -flto={lto} -fuse-ld=lld -fsave-optimization-record image.c main.c -o out/app"
    indexed = index(tmp_path, build(tmp_path, SOURCE, command), include=["app"])
    assert indexed.rows("SELECT 1 FROM remarks WHERE path GLOB '*opt.ld.yaml*' AND arguments ->> 'Callee' = 'median'")


def test_a_record_as_people_save_it(tmp_path):
    files = {
        "plain.opt.yaml": RECORD,
        "crlf.opt.yaml": RECORD.replace("\n", "\r\n"),
        "marked.opt.yaml": "\ufeff" + RECORD,
        "wide.opt.yaml": RECORD.encode("utf-16"),
        "unended.opt.yaml": RECORD.rstrip(),
        "packed.opt.yaml.gz": gzip.compress(RECORD.encode()),
    }
    indexed = index(tmp_path, files)
    assert indexed.rows(SAID, "plain.opt.yaml")
    assert [name for name in files if indexed.rows(SAID, name) != indexed.rows(SAID, "plain.opt.yaml")] == []


def test_damaged_and_foreign_records(tmp_path):
    out = build(tmp_path, SOURCE, "gcc -O3 -fsave-optimization-record -c image.c -o out/image.o")
    gccs = gzip.decompress(next(out.glob("*.gz")).read_bytes())
    files = {
        "empty.opt.yaml": "",
        "cut.opt.yaml": RECORD[:-40],
        "broken.opt.yaml": RECORD.replace("Function:", "Function: [", 1),
        "settings.opt.yaml": "colour: red\n",
        "cut.c.opt-record.json.gz": gzip.compress(gccs[: len(gccs) * 3 // 4]),
    }
    indexed = index(tmp_path, files)
    statuses = dict(indexed.rows("SELECT path, status FROM files"))
    assert (statuses.pop("empty.opt.yaml"), statuses.pop("settings.opt.yaml")) == ("ok", "skipped")
    assert len(statuses) == 3 and set(statuses.values()) <= {"partial", "failed"}
    assert set(indexed.column("SELECT path FROM diagnostics")) == {*statuses, "settings.opt.yaml"}


@pytest.mark.parametrize("compiler", ["clang-22", "gcc"])
def test_compile_commands_make_them(tmp_path, compiler):
    entry = {"directory": str(tmp_path), "file": "image.c", "arguments": [need(compiler), "-O3", "-c", "image.c"]}
    write_tree(tmp_path, SOURCE | {"compile_commands.json": json.dumps([entry])})
    assert (
        cli("ingest", "--compile-commands", "compile_commands.json", "--emit", "asm,remarks", cwd=tmp_path).returncode
        == 0
    )
    assert "! vectorised: " in cli("show", "blend", cwd=tmp_path).stdout
    assert not list(tmp_path.glob("*opt*"))


GCC_START = '[{"format": "1", "generator": {"name": "GNU C17", "version": "12"}}, [{"id": "1", "name": "vect"}], ['


def test_records_that_nest_too_deeply_are_refused(tmp_path):
    deep = "[" * 200_000 + "]" * 200_000
    files = {"a.c.opt-record.json": f"{GCC_START}{deep}]]", "b.opt.yaml": RECORD.replace("Args:", f"X: {deep}\nArgs:")}
    said = index(tmp_path, files).rows("SELECT path, message FROM diagnostics ORDER BY 1")
    assert [path for path, message in said if " nest" in message] == list(files)


def test_a_remark_may_span_many_blocks(tmp_path):
    text = 'é\\"' * 1_000_000
    record = f'{{"kind": "success", "pass": "1", "function": "f", "message": ["{text}"]}}'
    indexed = index(tmp_path, {"a.c.opt-record.json": f"{GCC_START}{record}, {record}]]"})
    assert indexed.rows("SELECT length(message), n FROM remarks") == [(2_000_000, 2)]


@pytest.mark.parametrize("block", [1, 2, 3, 7, 50])
def test_streamed_items_are_those_of_the_whole_document(monkeypatch, block):
    monkeypatch.setattr(json_items, "_BLOCK_CHARACTERS", block)
    items = [{"a": [1.5e-7, True, None, ']\\"\U0001f600'], "b": {"c": -12345}}, {}, {"long": "x" * 300}]
    text = json.dumps([items[0], [], items, [items[2]]], indent=1)
    assert list(json_items.flattened(io.StringIO(text))) == [items[0], *items, items[2]]
    for end in range(len(text)):
        with pytest.raises(ValueError):
            list(json_items.flattened(io.StringIO(text[:end])))
