"""What perf records and prints in its several versions and modes, against its own reports."""

import random
import re
from collections import Counter

import pytest

import codegendb
from codegendb.ingest.profiles.mappings import Mappings
from codegendb.ingest.profiles.perf_lines import Mapping
from support import build, cli, index, run_tool

LIBRARY = """volatile unsigned long sink;
static inline __attribute__((always_inline)) void add(long step) { sink += step; }
static __attribute__((noinline)) void spin(long n, int step) { for (long i = 0; i < n; i++) add(step); }
__attribute__((noinline)) void plain(long n) { for (long i = 0; i < n; i++) add(i); }
void work(long n) { spin(n, 3); spin(n + 1, 3); sink++; }
"""
MAIN = """#include <stdlib.h>
void work(long), plain(long);
__attribute__((noinline)) void touch(volatile char *p) { for (int i = 0; i < 2000; i++) p[i * 4096] = 1; }
int main(int n, char **v) { touch(malloc(2000 * 4096)); work(n * 30000000L); plain(n * 60000000L); return 0; }
"""
GCC = "gcc -O2 -fipa-cp-clone -g"
WAYS = {
    "shared": [f"{GCC} -fPIC -shared a.c -o out/liba.so", f"{GCC} main.c -Lout -la -Wl,-rpath,$ORIGIN -o out/app"],
    "fixed": [f"{GCC} -no-pie a.c main.c -o out/app"],
    # An offset in this file is also the address of other code in it.
    "low": [f"{GCC} -static -Wl,-Ttext-segment=0x10000 -Wl,-u,regcomp -Wl,-u,vfwprintf a.c main.c -o out/app"],
}
PERIOD = 2_000_000
WEIGHTS = "SELECT function, sum(weight) FROM samples WHERE is_main AND function GLOB '[smpw]*' GROUP BY 1"
MAPPING = re.compile(r"\[(0x\w+)\((\w+)\) @ (\w+) .*\]: r-xp (.*)")
FRAME = re.compile(r"\t *([0-9a-f]+)( .*)")


def record(out, *flags):
    run_tool("perf", "record", "-N", *flags, "-o", out.parent / "perf.data", out / "app")
    return out.parent / "perf.data"


def in_both_forms(data):
    """The text with offsets in its call chains, and with run-time addresses, whichever of them this perf prints."""
    addresses = iter(run_tool("perf", "script", "-i", data, "-G", "-F", "ip").split())
    mapped, old, new, first = [], [], [], None
    for line in run_tool("perf", "script", "-i", data, "--show-mmap-events").splitlines():
        if found := MAPPING.search(line):
            mapped.append([int(each, 16) for each in found.groups()[:3]])
        elif "cpu-clock" in line:
            address, first = int(next(addresses), 16), None
        forms = [line, line]
        if (found := FRAME.fullmatch(line)) and (first := first or found[1]) == found[1]:
            offsets = [address - start + offset for start, size, offset in mapped if 0 <= address - start < size]
            forms = [f"\t{each:16x}{found[2]}" for each in (offsets[-1], address)]
        old.append(forms[0])
        new.append(forms[1])
    return old, new


@pytest.mark.parametrize("way", WAYS)
def test_call_chains_of_every_version_blame_the_function_that_ran(tmp_path, way):
    out = build(tmp_path, {"a.c": LIBRARY, "main.c": MAIN}, *WAYS[way])
    indexed = index(tmp_path, out)
    data = record(out, "-e", "cpu-clock:u", "-c", PERIOD, "--call-graph", "dwarf,512")
    counts = Counter(run_tool("perf", "script", "-i", data, "-G", "-F", "sym,ip").split())
    wanted = {name: counts[name] * PERIOD for name in ("spin.constprop.0", "plain", "main", "work") if counts[name]}
    assert {"spin.constprop.0", "plain"} <= wanted.keys()
    for lines in in_both_forms(data):
        for has_mappings in (True, False):
            (tmp_path / "text").write_text("\n".join(each for each in lines if has_mappings or "PERF_REC" not in each))
            codegendb.profile(tmp_path / "text", indexed.db)
            found = dict(indexed.rows(WEIGHTS))
            assert {
                name: found[name] for name in ("spin.constprop.0", "plain", "main", "work") if name in found
            } == wanted


@pytest.fixture(scope="module")
def fixed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fixed")
    out = build(folder, {"a.c": LIBRARY, "main.c": MAIN}, *WAYS["fixed"])
    return index(folder, out), out


def attach(indexed, tmp_path, text, **options):
    (tmp_path / "text").write_text(text)
    return codegendb.profile(tmp_path / "text", indexed.db, **options)


def frame(indexed, function, rest=" (/gone/app)"):
    return f"\t{indexed.value('SELECT address FROM functions WHERE name = ?', function):16x} {function}+0x0{rest}\n"


@pytest.mark.parametrize(
    "first",
    ["\t            1190 memcpy+0x0 (inlined)\n", "\t    7f0000001190 memcpy+0x0\n  a.c:3 (inlined)\n", "\t?\n"],
)
def test_a_frame_of_no_known_file_does_not_count_for_its_caller(fixed, tmp_path, first):
    indexed, _ = fixed
    head = "app 41 5.000000: 7 cycles:\n"
    summary = attach(indexed, tmp_path, f"{head}{first}{frame(indexed, 'main')}\n{head}{frame(indexed, 'plain')}\n")
    assert (summary.placed, summary.unplaced) == ({"app": 7}, {"[unknown]": 7})


def test_a_field_of_offsets_places_samples(fixed, tmp_path):
    indexed, _ = fixed
    offset = indexed.value("SELECT address - 0x400000 FROM functions WHERE name = 'plain'")
    attach(indexed, tmp_path, f"app 41 5.000000: 7 cycles: {0:16x} [unknown] (/gone/app+{offset:#x})\n")
    assert indexed.rows("SELECT function, idx, weight FROM samples WHERE profile = 'text'") == [("plain", 0, 7)]


def test_a_folder_is_read(fixed):
    indexed, out = fixed
    folder = out.parent / "threads"
    run_tool("perf", "record", "-N", "--threads", "-e", "cpu-clock:u", "-c", PERIOD, "-o", folder, out / "app")
    samples = len(run_tool("perf", "script", "-i", folder, "-F", "ip").split())
    assert folder.is_dir() and codegendb.profile(folder, indexed.db).total == samples * PERIOD


@pytest.mark.parametrize("order", [1, -1])
def test_the_main_event_is_the_first_recorded(fixed, tmp_path, order):
    indexed, out = fixed
    events = ["cpu-clock/freq=99/", "page-faults/period=1/"][::order]
    data, said = record(out, "-e", events[0], "-e", events[1]), []
    assert codegendb.profile(data, indexed.db).event == events[0]
    text = run_tool("perf", "script", "-i", data, "--header")
    assert attach(indexed, tmp_path, text, notify=said.append).event == events[0] and said == []
    text = run_tool("perf", "script", "-i", data)
    assert attach(indexed, tmp_path, text, notify=said.append).event == "cpu-clock/freq=99/" and "--event" in said[0]
    assert cli("profile", data, "--event", "page-faults", "--db", indexed.db).returncode == 0
    assert indexed.value("SELECT event FROM profiles WHERE is_main AND profile = 'perf.data'").startswith("page-faults")
    refused = cli("profile", data, "--event", "cycles", "--db", indexed.db)
    assert refused.returncode == 2 and all(each in refused.stderr for each in events)


@pytest.mark.parametrize(
    ("events", "stored"),
    [
        (["cpu_atom/cycles/P", "cpu_core/cycles/P"], [("cycles:P", 14)]),
        (
            ["cpu_core/cycles:u/", "cpu_atom/cycles:u/", "cpu_atom/instructions/"],
            [("cycles:u", 14), ("instructions", 7)],
        ),
        (["armv8_cortex_a53/cycles/", "armv8_cortex_a72/cycles/"], [("cycles", 14)]),
        (["cpu_atom/event=0x3c/", "cpu_core/event=0x3c/"], [("cpu_atom/event=0x3c/", 7), ("cpu_core/event=0x3c/", 7)]),
    ],
)
def test_the_kinds_of_core_of_a_hybrid_processor_add_up(fixed, tmp_path, events, stored):
    indexed, _ = fixed
    attach(indexed, tmp_path, "".join(f"app 41 5.000000: 7 {each}:\n{frame(indexed, 'plain')}\n" for each in events))
    assert indexed.rows("SELECT event, placed FROM profiles WHERE profile = 'text' ORDER BY 1") == stored


@pytest.mark.parametrize(
    "line",
    [
        "app 41 1.0: PERF_RECORD_MMAP2 41/41: [0x40z000(0x1000) @ 0x1000 fe:00 1 0]: r-xp /gone/app",
        "app 41 1.0: PERF_RECORD_MMAP2 41/41: [0x401000(0x1000",
        f"app 41 5.000000: {'7' * 5000} cycles: 401000 f+0x0 (/gone/app)",
        f"app 41 5.000000: 7 cycles: {'f' * 17} f+0x0 (/gone/app)",
    ],
    ids=range(4),
)
def test_a_damaged_line_is_named(fixed, tmp_path, line):
    with pytest.raises(codegendb.CodegendbError, match="line 2 is damaged: 'app 41"):
        attach(fixed[0], tmp_path, f"\n{line}\n")


def test_the_latest_mapping_at_an_address_is_found():
    generator, mappings, added = random.Random(1), Mappings(), []
    for _ in range(500):
        start, process, path = generator.randrange(4000), str(generator.randrange(9)), generator.choice("ab")
        added.append(
            Mapping(process, start, start + generator.randrange(1 << generator.randrange(9)), 0, path, None, None)
        )
        mappings.add(added[-1])
        address = generator.randrange(4000)
        there = [each for each in reversed(added) if each.start <= address < each.end]
        assert mappings.find("3", address, None) == next((each for each in there if each.process == "3"), None)
        assert mappings.find("forked", address, "a") == next((each for each in there if each.path == "a"), None)
