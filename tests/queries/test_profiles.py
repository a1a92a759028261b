"""Profiles from callgrind and perf, against those tools' own reports."""

import json
import re
import shutil
from collections import Counter

import pytest

import codegendb
from support import Indexed, all_rows, build, cli, index, need, run_tool

LIBRARY = """static inline int step(int x) { return x * 3 + %d; }
void hot(int *a, int n) {
  for (int i = 1; i < n; i++) a[i] = step(a[i - 1]);
}
int cold(int x) { %s return x; }
"""
MAIN = """#include <stdlib.h>
void hot(int *, int);
int main(int n, char **v) { static int a[4096]; for (int i = atoi(v[1]); i--;) hot(a, 4096); return 0; }
"""
WAYS = {
    "shared": [
        "gcc -O2 -g -fsave-optimization-record -fPIC -shared a.c -o out/liba.so",
        "gcc -O2 -g main.c -Lout -la -Wl,-rpath,$ORIGIN -o out/app",
    ],
    "fixed": ["gcc -O2 -g -no-pie -Wl,--build-id=none a.c main.c -o out/app"],
    "lld": ["clang-22 -O2 -gdwarf-4 -fuse-ld=lld a.c main.c -o out/app"],
}
WEIGHT = "SELECT sum(weight) FROM samples WHERE function = 'hot' AND profile = ?"


def night(folder, number, way="shared"):
    """Each changes `hot` a little and `cold` a lot."""
    calls = "".join(f"x = x * x + {each};" for each in range(number * 20))
    return build(folder / str(number), {"a.c": LIBRARY % (number * 1000 + 1, calls), "main.c": MAIN}, *WAYS[way])


def callgrind(out, *flags):
    run_tool("valgrind", "--tool=callgrind", *flags, f"--callgrind-out-file={out.parent}/run", out / "app", 100)
    return out.parent / "run"


@pytest.fixture(scope="module")
def profiled(tmp_path_factory):
    folder = tmp_path_factory.mktemp("profiled")
    out = night(folder, 0)
    indexed = index(folder, out, snapshot="0", inlines=True)
    codegendb.profile(callgrind(out, "--dump-instr=yes"), indexed.db)
    return indexed


@pytest.fixture
def copy(profiled, tmp_path):
    return Indexed(shutil.copy(profiled.db, tmp_path / "test.db"))


@pytest.mark.parametrize("way", WAYS)
def test_weights_are_those_of_the_tools(tmp_path, way):
    out = night(tmp_path, 0, way)
    indexed = index(tmp_path, out)
    run = callgrind(out, "--dump-instr=yes")
    summary = codegendb.profile(run, indexed.db)
    printed = run_tool("callgrind_annotate", "--auto=no", run)
    assert indexed.value(WEIGHT, "run") == int(re.search(r"([\d,]+) \(.*:hot ", printed)[1].replace(",", ""))
    assert any("ld-linux" in path for path in summary.unplaced)

    data = tmp_path / "perf.data"
    run_tool("perf", "record", "-N", "-g", "-e", "cpu-clock", "-c", 1_000_000, "-o", data, out / "app", 30_000)
    samples = Counter(run_tool("perf", "script", "-i", data, "-G", "-F", "ip,sym").split())["hot"]
    codegendb.profile(data, indexed.db)
    assert samples and indexed.value(WEIGHT, "perf.data") == samples * 1_000_000
    for flags in ([], ["-G"], ["-G", "--show-mmap-events"]):
        text = run_tool("perf", "script", "-i", data, *flags)
        assert cli("profile", "-", "--name", "text", "--db", indexed.db, input=text).returncode == 0
        assert indexed.value(WEIGHT, "text") == samples * 1_000_000, flags

    index(tmp_path, night(tmp_path, 1, way), snapshot="other")
    for file in (run, data):
        done = cli("profile", file, "--db", indexed.db)
        assert done.returncode == 2 and "another build" in done.stderr
    assert indexed.rows("SELECT * FROM profiles WHERE snapshot = 'other'") == []


def test_a_profile_serves_later_nights(copy, tmp_path):
    for number in (1, 2):
        index(tmp_path, night(tmp_path, number), snapshot=str(number))
        with codegendb.open(copy.db) as database:
            diff = database.diff()
            assert [(each.name, each.weight > 0.5) for each in diff.functions] == [("hot", True), ("cold", False)]
            assert diff.weighing == ("0", ["run"], True)
            assert "carried over from snapshot `0`" in database.report(diff, "text")
            assert json.loads(database.report(diff, "json"))["functions"][1]["weight"] == 0
    assert "--snapshot 0" in cli("query", "hottest-functions", "--db", copy.db).stderr
    codegendb.prune(copy.db, codegendb.Retention(keep=2))
    with codegendb.open(copy.db) as database:
        assert [(each.name, each.weight) for each in database.diff().functions] == [("cold", None), ("hot", None)]
    assert codegendb.verify(copy.db) == []


def test_queries(profiled):
    assert profiled.query("hottest-functions", "path function", limit=1) == [("liba.so", "hot")]
    [(function, source)] = profiled.query("hottest-loops", "function source", limit=1)
    assert function == "hot" and source.endswith("a.c:3")
    assert {source[-5:] for (source,) in profiled.query("hottest-lines", "source", limit=2)} == {"a.c:1", "a.c:3"}
    [(inlined, weight)] = profiled.query("hottest-inlined", "inlined weight", limit=1)
    assert inlined == "step" and weight % (100 * 4095) == 0
    assert dict(profiled.query("hottest-opcodes", "opcode weight", path="liba.so"))["jne"] // 100 == 4095
    [(function, percent)] = profiled.query("missed-optimisations", "function percent", limit=1)
    assert function == "hot" and percent > 50
    assert re.search(r"loop header.*\[hot, \d", cli("show", "hot", "--db", profiled.db).stdout)
    with pytest.raises(codegendb.CodegendbError, match="it has run"):
        profiled.query("hottest-functions", "path", profile="walk")


def test_all_of_it_survives_merge_and_export(copy, tmp_path):
    need("llvm-mca")
    codegendb.estimate("znver3", copy.db)
    codegendb.merge(tmp_path / "merged.db", [copy.db])
    rows = all_rows(copy.db, "0")
    assert all(rows[view] for view in ("remarks", "samples", "profiles", "loop_costs"))
    assert all_rows(tmp_path / "merged.db", "0") == rows and codegendb.verify(tmp_path / "merged.db") == []
    parquet = pytest.importorskip("pyarrow.parquet")
    assert cli("export", tmp_path / "out", "--db", copy.db).returncode == 0
    for view in ("remarks", "samples", "profiles", "loop_costs"):
        assert parquet.read_table(tmp_path / "out" / view).num_rows == rows[view].total()


def test_bad_profiles_change_nothing(copy, profiled, tmp_path):
    run = (profiled.db.parent / "0/run").read_text()
    cases = {
        "cut short": run[: len(run) // 2].rpartition("\n")[0].encode(),
        "no samples": b"Dear reader,\n",
        "perf cannot read": b"PERFILE2" + bytes(200),
        "--dump-instr=yes": callgrind(night(tmp_path, 0)).read_bytes(),
        "no program or library": run.replace("liba.so", "libb.so").replace("/app", "/bpp").encode(),
    }
    before = copy.db.read_bytes()
    for words, data in cases.items():
        (tmp_path / "run").write_bytes(data)
        done = cli("profile", tmp_path / "run", "--db", copy.db)
        assert done.returncode == 2 and words in done.stderr, done.stderr
    (tmp_path / "run").write_bytes(cases["perf cannot read"])
    assert "install it" in cli("profile", tmp_path / "run", "--db", copy.db, env={"PATH": ""}).stderr
    assert all_rows(copy.db, "0") == all_rows(profiled.db, "0") and len(copy.db.read_bytes()) == len(before)


def test_callgrind_may_start_within_a_call(tmp_path):
    source = """volatile long n;
    __attribute__((noipa)) void ready(void) { n = 1; }
    __attribute__((noipa)) void prepare(long k) { ready(); n += k; }
    int main(void) { for (int i = 0; i < 5; i++) { if (i == 0) { prepare(n * 1000003); n = 123456789; } n ^= 5; } }"""
    out = build(tmp_path, {"a.c": source}, "gcc -O0 -g a.c -o out/app")
    indexed, weights = index(tmp_path, out), []
    for flag in ("--compress-pos=no", "--compress-pos=yes", "--collect-jumps=yes"):
        codegendb.profile(callgrind(out, "--dump-instr=yes", "--zero-before=ready", flag), indexed.db)
        weights.append(indexed.rows("SELECT idx, weight FROM samples WHERE function = 'main' ORDER BY 1"))
    assert weights[0] and weights == [weights[0]] * 3


def test_with_a_profile_on_each_side_both_weights_are_shown(copy, tmp_path):
    index(tmp_path, out := night(tmp_path, 1), snapshot="1")
    with codegendb.open(copy.db) as database:
        carried = database.diff().functions[0]
    codegendb.profile(callgrind(out, "--dump-instr=yes"), copy.db)
    with codegendb.open(copy.db) as database:
        diff = database.diff()
        hot = diff.functions[0]
        assert (carried.old_weight, hot.name, hot.old_weight) == (None, "hot", carried.weight)
        assert hot.weight > 0.5 and hot.weight != hot.old_weight
        assert re.search(r"hot .*[\d.]+% -> [\d.]+% of the profile", database.report(diff, "text"))
