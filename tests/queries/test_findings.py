"""Where a finding is said to be, and what a pass says of its budget."""

import json
import re
import shutil

import pytest

from support import build, cli, index, run_tool

BAN = '[[forbidden_calls]]\ncallee = "remove"\n'


def source(name):
    return f"int remove(const char *);\nint {name}(char *p) {{ return remove(p) + 1; }}\n"


def annotated(db, rules, folder):
    """By function, the file that its annotation names."""
    printed = cli("check", rules, "--db", db.db, "--format", "github", cwd=folder).stdout
    return {function: file for file, function in re.findall(r"file=([^,]+),line=2::(\w+)", printed)}


@pytest.mark.parametrize("flags", ["-gdwarf-5", "-gdwarf-4", "-g -ffile-prefix-map={top}=."])
def test_annotations_name_files_from_the_top_under_recursive_make(tmp_path, flags):
    top, flags = tmp_path / "repo", flags.format(top=tmp_path / "repo")
    files = {"util.c": source("main"), "disk/util.c": source("disk"), "net/deep/util.c": source("net"), "r.toml": BAN}
    build(top, files, "git init -q")
    for folder in ("disk", "net/deep"):
        run_tool("gcc", "-O1", *flags.split(), "-c", "util.c", cwd=top / folder)
    run_tool("gcc", "-O1", *flags.split(), "util.c", "disk/util.o", "net/deep/util.o", "-o", "out/app", cwd=top)
    db, wanted = index(tmp_path, top / "out"), {"main": "util.c", "disk": "disk/util.c", "net": "net/deep/util.c"}
    assert annotated(db, "r.toml", top) == annotated(db, "../r.toml", top / "disk") == wanted
    assert annotated(db, "r.toml", shutil.copytree(top, tmp_path / "other checkout")) == wanted
    (top / "r.toml").write_text(
        "[[sql]]\nquery = \"SELECT path, function, source_file, source_line FROM instructions WHERE opcode = 'call'\""
    )
    assert annotated(db, "r.toml", top) == wanted


def test_the_source_of_assembly_is_found_beside_it_or_by_its_name(tmp_path):
    top = tmp_path / "repo"
    build(top, {"a.c": "", "lib/a.c": source("near"), "lib/b.c": source("far"), "r.toml": BAN}, "git init -q")
    run_tool("gcc", "-O1", "-g", "-S", "a.c", cwd=top / "lib")
    run_tool("gcc", "-O1", "-g", "-S", "b.c", "-o", "../out/b.s", cwd=top / "lib")
    assert annotated(index(tmp_path, top), "r.toml", top) == {"near": "lib/a.c", "far": "lib/b.c"}


@pytest.fixture(scope="module")
def grown(tmp_path_factory):
    """From 10 instructions of one byte to 14, and from 8 bytes of data to 20."""
    folder = tmp_path_factory.mktemp("grown")
    for count, data in ((9, 8), (13, 20)):
        text = f".text\n.type f,@function\nf: .fill {count},1,0xfc\nret\n.size f,.-f\n.data\n.fill {data},1,1\n"
        db = index(folder, build(folder, {"x.s": text}, "clang --target=x86_64-linux -c x.s -o out/x.o"))
    return db


def test_every_sarif_result_has_a_file_and_a_line(grown):
    folder = grown.db.parent
    (folder / "r.toml").write_text('[[growth]]\nmax_percent = 1\n[[size]]\nmax_ram = 1\n[[sql]]\nquery = "SELECT 1"\n')
    log = json.loads(cli("check", "r.toml", "--db", grown.db, "--format", "sarif", cwd=folder).stdout)
    places = [each["locations"][0]["physicalLocation"] for each in log["runs"][0]["results"]]
    assert [each["artifactLocation"]["uri"] for each in places] == ["r.toml", "out/x.o", "r.toml"]
    assert [each["region"] for each in places] == [{"startLine": 1}] * 3


@pytest.mark.parametrize(
    ("rule", "left"),
    [
        ("[[growth]]; max_instructions = 10", "growth in instructions: 6 of 10 left"),
        ("[[growth]]; per = 'file'; max_instructions = 10; max_percent = 55", "growth in instructions: 1 of 5 left"),
        ("[[growth]]; per = 'function'; max_bytes = 4", "growth in bytes: 0 of 4 left"),
        ("[[size]]; max_ram = 1000", "980 of 1,000 left"),
        ("[[size]]; max_ram_growth = 15", "growth +12, 3 of 15 left"),
        ("[[size]]; section = ['.text', '.data']; max_bytes = 40", "34, 6 of 40 left"),
    ],
)
def test_a_pass_says_how_much_of_its_budget_is_left(grown, rule, left):
    [finding] = grown.check(rule)
    assert finding.status == "passed" and finding.message.endswith(left)
