"""`check` in CI: what is new, the formats that CI shows, and the recipes of docs/ci.md as they are written."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import jsonschema
import pytest

from codegendb import Database
from support import REPOSITORY, build, cli, index, need, run_tool, write_tree

BASE = """#include <stdio.h>
#include <stdlib.h>
void use(char *);
void old(int n) { char b[2000]; sprintf(b, "%d", n); use(b); }
void other(int n) { char b[40]; use(b); }
"""
BRANCH = """#include <stdio.h>
#include <stdlib.h>
void use(char *);
void old(int n) { char b[2400]; sprintf(b, "%d", n); use(b);
  system(b); use(b); }
__attribute__((no_stack_protector)) void other(int n) { char b[3000]; use(b); }
void added(int n) { char b[20];
  sprintf(b, "%d", n); use(b); }
"""
COMPILE = "gcc -w -O2 -g -fstack-protector-strong -D_FORTIFY_SOURCE=2 -c 'src/a, b.c' -o out/a.o"
RULES = """[[forbidden_calls]]
name = "no: <risky>, 100%"
callee = ["sprintf", "system"]
[[frame]]
max_bytes = 9000
[[vectorised]]
function = "gone"
"""


@pytest.fixture(scope="module")
def db(tmp_path_factory):
    need("llvm-symbolizer")
    folder = tmp_path_factory.mktemp("pull")
    for name, source in (("base", BASE), ("branch", BRANCH)):
        indexed = index(folder, build(folder, {"src/a, b.c": source}, COMPILE), snapshot=name, inlines=True)
    return indexed


def test_new_only_ignores_what_the_base_broke(db):
    rule = "[[forbidden_calls]]; function = ['old', 'added']; callee = ['sprintf', 'system']"
    assert len(db.broken(rule)) == 3
    assert db.broken(rule, new_only=True) == [("added", "calls __sprintf_chk"), ("old", "calls system")]


def test_an_old_breach_that_has_changed_breaks_if_it_is_worse_and_is_shown_if_not(db):
    rule = "[[frame]]; max_bytes = 1000"
    worse, new = db.check(rule, new_only=True)
    assert [(each.status, each.function) for each in (worse, new)] == [("broken", "old"), ("broken", "other")]
    assert re.fullmatch(r"frame of 2,4\d\d bytes.*before: frame of 2,0\d\d bytes.*", worse.message)
    with Database(db.db, snapshot="base") as database:
        later = database.snapshots()[-1].name
        better, count = database.check(db.db.with_name("rules.toml"), against=later, new_only=True)
    assert (better.status, count.message) == ("skipped", f"1 broken in {later} too")
    assert re.fullmatch(r"frame of 2,0\d\d bytes.*before too: frame of 2,4\d\d bytes.*", better.message)


def test_new_only_needs_a_base(db):
    (rules := db.db.with_name("first.toml")).write_text("[[frame]]\nmax_bytes = 1000")
    arguments = ("check", rules, "--db", db.db, "--snapshot", "base", "--new-only")
    assert [cli(*arguments, *flags).returncode for flags in ((), ("--allow-first",))] == [2, 1]


def test_new_only_follows_a_stripped_function_to_its_new_address(tmp_path):
    large = "static __attribute__((noinline)) int large(int n) { volatile char b[3000]; b[n] = 1; return b[2]; }\n"
    for before in ("", "int added(int n) { return n * n / 77; }\n"):
        sources = {"x.c": before + large + "int f(int n) { return large(n) + 1; }"}
        db = index(tmp_path, build(tmp_path, sources, "gcc -O1 -fno-toplevel-reorder -shared -s x.c -o out/x.so"))
    assert len(db.column("SELECT DISTINCT name FROM functions WHERE frame_size > 1000")) == 2
    assert db.broken("[[frame]]; max_bytes = 1000", new_only=True) == []


def test_alerts(db):
    assert [re.sub(r"[\d,]+", "N", message) for _, message in db.broken("[[alerts]]")] == [
        "frame N -> N bytes",
        "stack protector lost",
    ]
    assert db.broken("[[alerts]]; allow = 'frame'") == [("other", "stack protector lost")]
    assert (
        db.broken("[[alerts]]; allow = ['frame', 'stack_protector']") == db.broken("[[alerts]]; function = 'old'") == []
    )


def printed(db, format):
    (rules := db.db.with_name("formats.toml")).write_text(RULES)
    done = cli("check", rules, "--db", db.db, "--new-only", "--format", format, cwd=db.db.parent)
    assert done.returncode == 2
    return done.stdout


def test_github(db):
    title = "title=no%3A <risky>%2C 100%25"
    assert printed(db, "github").splitlines() == [
        f"::error {title},file=src/a%2C b.c,line=8::added in a.o: calls __sprintf_chk",
        f"::error {title},file=src/a%2C b.c,line=5::old in a.o: calls system",
        f"::notice {title}::1 broken in base too",
        "::error title=vectorised::no function matches function 'gone'",
    ]


def test_junit(db):
    [suite] = ElementTree.fromstring(printed(db, "junit"))
    assert [suite.get(key) for key in ("tests", "failures", "errors", "skipped")] == ["5", "2", "1", "1"]
    assert [[child.tag for child in case] for case in suite] == [["failure"], ["failure"], ["skipped"], [], ["error"]]
    assert suite[0].attrib == {
        "classname": "no: <risky>, 100%",
        "name": "added in a.o",
        "file": "src/a, b.c",
        "line": "8",
    }


def test_sarif(db):
    schema = REPOSITORY / "build/sarif-schema.json"
    if not schema.exists():
        pytest.skip("`make test` fetches the schema of SARIF")
    log = json.loads(printed(db, "sarif"))
    jsonschema.validate(log, json.loads(schema.read_text("utf-8-sig")))
    [run] = log["runs"]
    assert [each["locations"][0]["physicalLocation"] for each in run["results"]] == [
        {"artifactLocation": {"uri": "src/a%2C%20b.c"}, "region": {"startLine": line}} for line in (8, 5)
    ]
    assert run["invocations"][0]["executionSuccessful"] is False


MERGE_BASE, BISECT = re.findall(r"(?s)```sh\n(.*?)```", (REPOSITORY / "docs/ci.md").read_text())[:2]
FUNCTION = "void use(char *);\nvoid {}(void) {{ char b[{}]; use(b); }}\n"


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.chdir(write_tree(tmp_path / "project", {".gitignore": "build\n*.db*\n"}))
    run_tool("git", "init", "-qb", "main")

    def commit(message, **functions):
        files = {f"{name}.c": FUNCTION.format(name, size) for name, size in functions.items()}
        files["Makefile"] = "all:\n\tmkdir -p build\n\tcd build && gcc -O2 -g -c ../*.c\n"
        write_tree(Path(), {**files, "rules.toml": "[[frame]]\nmax_bytes = 1000\n"})
        run_tool("git", "add", ".")
        run_tool("git", "-c", "user.name=test", "-c", "user.email=test@localhost", "commit", "-qm", message)

    return commit


def test_a_branch_against_its_merge_base(project):
    project("old breach", legacy=5000, work=16)
    run_tool("git", "checkout", "-qb", "topic")
    run_tool("git", "checkout", "-q", "main")
    project("mended on main alone", legacy=16)
    run_tool("git", "update-ref", "refs/remotes/origin/main", "main")
    run_tool("git", "checkout", "-q", "topic")
    for size, status in ((32, 0), (4000, 1)):
        project("work", work=size)
        done = subprocess.run(["sh", "-c", MERGE_BASE], capture_output=True, text=True)
        assert done.returncode == status, done.stderr
    assert re.findall("::error.*file=(.*)::", done.stdout) == ["work.c,line=2"]


def test_bisect(project, tmp_path):
    for message, size in (
        ("good", 16),
        ("fine", 32),
        ("no build", "!"),
        ("fine again", 48),
        ("culprit", 4000),
        ("later", 4100),
    ):
        project(message, work=size)
    (script := tmp_path / "bisect.sh").write_text(BISECT)
    (tmp_path / "rules.toml").write_text(Path("rules.toml").read_text())
    run_tool("git", "bisect", "start", "HEAD", "HEAD~5")
    run_tool("git", "bisect", "run", "sh", script)
    assert run_tool("git", "log", "-1", "--format=%s", "refs/bisect/bad") == "culprit\n"
