"""A binary gives the same rows whether its functions were parsed or recognised, and however it was shared out."""

import sqlite3
from contextlib import closing

import pytest

from codegendb.ingest.machine.addresses.program import Program
from codegendb.ingest.readers.binary.contents import Binary
from codegendb.ingest.readers.binary.recognition.recorder import Recorder
from codegendb.ingest.run import plan
from codegendb.model.store.prune import Retention, prune
from codegendb.model.store.verify import verify
from support import all_rows, build, index

COPIES = 12
SHARED = """#define OWN __attribute__((noinline, used))
#define PASTE(a, b) a##b
#define JOIN(a, b) PASTE(a, b)
int puts(const char *); void abort(void);
int first_count, second_count; __thread int depth;
OWN int left(int v) { return v * 3 + first_count; }
OWN int right(int v) { return v * 5 + second_count; }
__attribute__((cold, noinline)) void complain(int v) { puts(v ? "bad" : "worse"); }
"""
EACH = """
static int (*const steps@[])(int) = {STEPS};
static const int weights@[] = {2, 3, WEIGHT, 7, @};
static int JOIN(EARLIER, @), JOIN(LATER, @);
OWN int say@(void) { return puts(TEXT " @") + 1; }
OWN double scale@(double v) { return v * FACTOR + @.5; }
OWN int weigh@(int v) { return weights@[v] + seen@++ - missed@--; }
OWN int step@(int v) { return steps@[v & 3](v) + 1; }
OWN int call@(int v) { return CALLEE(v + @) + COUNT; }
OWN int nest@(int v) { return depth += v + @; }
OWN int guard@(int v) { if (v > 9@) { complain(v); left(v); complain(0); abort(); } return right(v) + 2; }
OWN int pick@(int v) {
  switch (v) {
  case FIRST_CASE: return left(@) + 1; case 1: return right(v) + 2; case 2: return puts("two") + 3;
  case SECOND_CASE: return left(v) * 7; case 4: return right(4) - v; case 5: return puts("five") ^ v;
  case 6: return left(6) << 2; case 7: return right(7) | 8; case 8: return left(8) / 3; case 9: return right(9) % 7;
  case 10: return left(10) & 5; case 11: return right(11) * 11; default: return 0;
  }
}
"""
SOURCES = {
    "all.c": SHARED + "".join(EACH.replace("@", str(n)) for n in range(COPIES)) + "int main(void) { return 0; }",
    "extra.c": 'int puts(const char *); int more[300] = {3}; int extra(void) { return puts("one more") + more[9]++; }',
}
MACROS = {
    "STEPS": "left,right,right,left",
    "WEIGHT": "5",
    "TEXT": r"\"hello\"",
    "FACTOR": "1.25",
    "CALLEE": "left",
    "COUNT": "first_count",
    "EARLIER": "seen",
    "LATER": "missed",
    "FIRST_CASE": "0",
    "SECOND_CASE": "3",
}
# Each leaves the bytes of the functions that it changes as they were, but for their address fields.
EDITS = {
    "moved": {},
    "data": {
        "STEPS": "left,left,left,left",
        "WEIGHT": "6",
        "TEXT": r"\"howdy\"",
        "FACTOR": "1.75",
        "EARLIER": "missed",
        "LATER": "seen",
    },
    "targets": {"CALLEE": "right", "COUNT": "second_count", "FIRST_CASE": "3", "SECOND_CASE": "0"},
}
LINKS = {
    "pie": "gcc -O2 -g",
    "fixed": "gcc -O2 -fno-pie -no-pie",
    "shared": "clang -O2 -g -fPIC -shared -fuse-ld=lld",
    "stripped": "gcc -O2 -s -fstack-protector-all",
    "arm64": "aarch64-linux-gnu-gcc -O2 -g",
    "arm64-shared": "aarch64-linux-gnu-gcc -O2 -fPIC -shared",
    "riscv": "riscv64-linux-gnu-gcc -O2",
}


def linked(folder, edits=None, links=LINKS):
    """With any edits, even none, other code and data come first."""
    macros = " ".join(f"-D{name}={value}" for name, value in (MACROS | (edits or {})).items())
    inputs = "all.c" if edits is None else "extra.c all.c"
    commands = [f"{link} -ffile-prefix-map={folder}=. {macros} {inputs} -o out/{name}" for name, link in links.items()]
    return build(folder, SOURCES, *commands)


def read_alone(folder, tree, **options):
    folder.mkdir()
    return index(folder, tree, snapshot="new", **options)


def stored(database):
    """The views, and the digests of what they do not show, such as referents and links."""
    bundles = database.rows(
        """SELECT f.path, b.digest FROM _file f JOIN _unit u ON u.id = f.unit_id
        JOIN _bundle b ON b.id IN (u.definitions_id, u.symbols_id, u.uses_id, u.sizes_id)
        WHERE f.snapshot_id = (SELECT id FROM _snapshot WHERE name = 'new') ORDER BY 1, 2"""
    )
    return all_rows(database.db, "new"), bundles


@pytest.fixture(scope="module")
def old(tmp_path_factory):
    return linked(tmp_path_factory.mktemp("old"))


@pytest.mark.parametrize("edit", EDITS)
def test_recognised_functions_have_the_rows_of_parsed_ones(tmp_path, old, edit):
    new = linked(tmp_path / "new", EDITS[edit])
    index(tmp_path, old, snapshot="old")
    relinked, alone = index(tmp_path, new, snapshot="new"), read_alone(tmp_path / "alone", new)
    assert alone.summary.recognised == 0 and relinked.summary.recognised > 4 * COPIES * 5
    assert stored(relinked) == stored(alone)
    changed = relinked.column(
        """SELECT DISTINCT rtrim(a.name, '0123456789') FROM functions a JOIN functions b USING (path, name)
        WHERE path = 'pie' AND a.snapshot = 'old' AND b.snapshot = 'new' AND a.fingerprint != b.fingerprint"""
    )
    assert set(changed) >= {"moved": set(), "data": {"say", "scale"}, "targets": {"call", "pick"}}[edit]
    assert verify(relinked.db) == []


@pytest.mark.parametrize("link, kinds", [("pie", 7), ("fixed", 7), ("shared", 7), ("arm64", 7), ("riscv", 0)])
def test_most_kinds_of_function_are_recognised_night_after_night(tmp_path, link, kinds):
    links = {"program": LINKS[link]}
    index(tmp_path, linked(tmp_path / "0", None, links))
    for night in ("moved", "data"):
        relinked = index(tmp_path, linked(tmp_path / night, EDITS[night], links))
        assert relinked.summary.recognised >= kinds * COPIES if kinds else relinked.summary.recognised == 0
        assert relinked.value("SELECT count(*) FROM _memo") == bool(kinds)


@pytest.mark.parametrize("link, jobs", [("pie", 2), ("fixed", 3), ("stripped", 5), ("arm64", 3), ("riscv", 4)])
def test_shares_give_the_rows_of_the_whole(tmp_path, monkeypatch, link, jobs):
    links = {"program": LINKS[link]}
    new = linked(tmp_path / "new", EDITS["targets"], links)
    whole = stored(read_alone(tmp_path / "whole", new))
    monkeypatch.setattr(plan, "SMALLEST_SHARE", 1)
    shares, note = [], plan.Plan.note
    monkeypatch.setattr(plan.Plan, "note", lambda self, done: shares.append(done[1].carry) or note(self, done))
    assert stored(read_alone(tmp_path / "cut", new, jobs=jobs)) == whole
    assert len([each for each in shares if each]) == jobs
    index(tmp_path, linked(tmp_path / "old", None, links), jobs=jobs)
    relinked = index(tmp_path, new, snapshot="new", jobs=jobs)
    assert stored(relinked) == whole and bool(relinked.summary.recognised) == (link != "riscv")


def test_another_series_borrows_the_memo_and_leaves_it(tmp_path):
    links = {"program": LINKS["pie"]}
    index(tmp_path, linked(tmp_path / "0", None, links), snapshot="base")
    assert index(tmp_path, linked(tmp_path / "1", EDITS["data"], links), series="pr").summary.recognised
    prune(tmp_path / "test.db", Retention(snapshots=["base"]))
    last = index(tmp_path, linked(tmp_path / "2", EDITS["targets"], links), snapshot="new")
    assert last.summary.recognised and last.value("SELECT count(*) FROM _memo") == 2
    assert stored(last) == stored(read_alone(tmp_path / "alone", tmp_path / "2" / "out"))


def test_a_memo_that_is_damaged_or_of_other_options_is_not_used(tmp_path):
    links = {"program": LINKS["pie"]}
    index(tmp_path, linked(tmp_path / "0", None, links))
    assert index(tmp_path, linked(tmp_path / "1", {}, links), inlines=True).summary.recognised == 0
    with closing(sqlite3.connect(tmp_path / "test.db")) as connection, connection:
        connection.execute("UPDATE _memo SET content = substr(content, 1, length(content) - 9)")
    new = index(tmp_path, linked(tmp_path / "2", EDITS["data"], links), inlines=True)
    assert (new.summary.recognised, new.summary.files) == (0, {"ok": 1})
    last = index(
        tmp_path,
        linked(tmp_path / "3", {}, links | {"program": LINKS["pie"] + " -Wl,-z,now"}),
        inlines=True,
        snapshot="new",
    )
    assert last.summary.recognised
    assert stored(last) == stored(read_alone(tmp_path / "alone", tmp_path / "3" / "out", inlines=True))


def test_the_recorder_passes_on_every_question_that_a_binary_answers():
    questions = [name for name in vars(Program) if callable(getattr(Program, name)) and not name.startswith("_")]
    answered = {name for name in questions if getattr(Binary, name) is not getattr(Program, name)}
    assert "locate" in answered and answered <= set(vars(Recorder))
