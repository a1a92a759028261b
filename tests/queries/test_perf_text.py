"""Every sample of `perf script` counts, whatever its thread is called and whichever fields are printed."""

import os
from collections import Counter

import pytest

import codegendb
from support import build, cli, index, run_tool

NAMES = [
    "cmd: ls",
    "worker: 1",
    "io:",
    "",
    " ",
    "7",
    "pool 12",
    "job 1234567890",
    "12/34 [005]",
    "a: 1 b (/",
    "1.000000: a: 1",
    "#",
    "# info:",
    "PERF_RECORD_",
    "PERF_RECORD_AUX",
    "PERFILE2",
    "\t1 f (/x)",
    "a: b: c: d: e:",
    "x:          ",
    "работник: 1",
    "日本語: a",
    "two\nlines:",
]
SOURCE = """#include <sys/prctl.h>
#include <time.h>
__attribute__((noinline)) void hot(void) { for (volatile int i = 0; i < 300000; i++); }
const char *names[] = {%s};
int main(void) {
  for (unsigned n = 0; n < sizeof names / sizeof *names; n++) {
    prctl(PR_SET_NAME, names[n]);
    for (clock_t end = clock() + CLOCKS_PER_SEC / 100; clock() < end;) hot();
  }
}
"""
PERIOD = 1_000_003
PLACE = "event,ip,sym,symoff,dso"
LAYOUTS = [
    [],
    ["--header", "--ns", "--show-task-events", "--show-mmap-events", "--show-round-events"],
    ["-F", "+pid,+cpu,+misc"],
    *(["-F", f"{each}{PLACE}"] for each in ("", "comm,", "comm,tid,", "comm,pid,tid,", "comm,time,", "pid,")),
    *(["-F", f"{each}period,{PLACE}"] for each in ("", "comm,", "comm,tid,", "comm,cpu,", "pid,")),
]


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("threads")
    names = ", ".join('"' + "".join(f"\\{byte:o}" for byte in name.encode()) + '"' for name in NAMES)
    out, data = build(folder, {"a.c": SOURCE % names}, "gcc -O1 -no-pie a.c -o out/app"), folder / "perf.data"
    # With --show-round-events perf does not sort by time, and cannot place the samples of a process that changed CPUs.
    record = ["taskset", "-c", min(os.sched_getaffinity(0)), "perf", "record", "-N", "-g", "--sample-cpu"]
    run_tool(*record, "-e", "cpu-clock:u", "-c", PERIOD, "-o", data, out / "app")
    return index(folder, out), data


def script(data, file, *flags):
    """The text goes straight to a file, since a thread's name may end within a character."""
    run_tool("sh", "-c", f'perf script "$@" > {file}', "sh", "-i", data, *flags)
    return file


@pytest.mark.parametrize("chains", ["--hide-call-graph", "--max-stack=9"])
@pytest.mark.parametrize("layout", LAYOUTS, ids=" ".join)
def test_every_sample_counts(recorded, tmp_path, layout, chains):
    indexed, data = recorded
    symbols = run_tool("perf", "script", "-i", data, "-G", "-F", "ip,sym").splitlines()
    hot, warnings = Counter(line.split()[1] for line in symbols)["hot"], []
    summary = codegendb.profile(script(data, tmp_path / "text", chains, *layout), indexed.db, notify=warnings.append)
    period = 1 if layout[-1:] and layout[-1].endswith(PLACE) and "period" not in layout[-1] else PERIOD
    assert indexed.rows("SELECT event, total FROM profiles") == [("cpu-clock:u", len(symbols) * period)]
    assert indexed.value("SELECT sum(weight) FROM samples WHERE function = 'hot'") == hot * period
    assert hot > len(NAMES) and summary.other_builds == []
    assert all(each.endswith("two'") for each in warnings)  # the half of a name that is on a line of its own


def sample(indexed, thread):
    address = indexed.value("SELECT address FROM functions WHERE name = 'hot'")
    return f"{thread} 41 5.000000: 7 cycles: {address:16x} hot+0x0 (/gone/app)\n"


@pytest.mark.parametrize("thread", ["cmd: ls", "version: 1", "PERFILE2", "#"])
def test_the_first_threads_name_does_not_choose_the_format(recorded, tmp_path, thread):
    indexed, _ = recorded
    (tmp_path / "text").write_text(sample(indexed, thread))
    assert codegendb.profile(tmp_path / "text", indexed.db).placed == {"app": 7}


def test_what_cannot_be_read_or_placed_is_told(recorded):
    indexed, _ = recorded
    tracepoint = "io: 41 5.000001: sched:sched_switch: prev_comm=io\n\t401000 f+0x0 (/gone/app)\n\n"
    text = "\n" + sample(indexed, "app") + tracepoint + "app 41 5.000002: 7 cycles:\n"
    said = cli("profile", "-", "--name", "text", "--db", indexed.db, input=text).stderr
    assert "left out 2 of its lines" in said and "line 3: 'io: 41" in said and "placed 50.0% of 14 cycles" in said
