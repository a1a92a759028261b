"""Measure codegendb beside the native tools and its peers:  run.py [PART...]

Every ratio is of two things measured in the same run. Linux only; keep the machine otherwise idle.
"""

import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from inputs import KINDS, command, tree
from measure import CODEGENDB, duration, fresh, ingest, instructions, median, rows, timed, watched

Report = Iterator[str]


def throughput(folder: Path) -> Report:
    for kind, (_, _, reader) in KINDS.items():
        files = sorted(tree(kind).iterdir())
        theirs = median(partial(timed, *[[*command(reader), file] for file in files], one_core=True))
        ours = median(lambda kind=kind: timed(ingest(tree(kind), fresh(folder), 1), one_core=True))
        db, size = folder / "timed.db", sum(file.stat().st_size for file in files)
        yield (
            f"{kind}: {size / 1e6:.0f} MB, {instructions(db):,} instructions, {ours:.2f} s, "
            f"{ours / theirs:.2f}x {reader.split()[0]}; database {db.stat().st_size / size:.2f}x the input"
        )


def peers(folder: Path) -> Report:
    for peer, kind, name in (
        ("llvmlite", "ir", "duktape"),
        ("sqlelf", "objects", "duktape"),
        ("osaca", "clang", "stb_image"),
    ):
        file = tree(kind) / (name + KINDS[kind].suffix)
        theirs = timed([sys.executable, Path(__file__).with_name("peers.py"), peer, file], one_core=True)
        ours = median(lambda file=file: timed(ingest(file, fresh(folder), 1), one_core=True))
        yield f"{file.name}: {ours:.2f} s; {peer} takes {theirs / ours:.1f}x as long"


def cores(folder: Path) -> Report:
    build = _mixed(folder, *KINDS)
    one = median(lambda: timed(ingest(build, fresh(folder), 1), one_core=True))
    two = median(lambda: timed(ingest(build, fresh(folder), 2)))
    yield f"two cores take {two / one:.2f}x the time of one ({one:.1f} s)"
    usage = watched(ingest(build, fresh(folder), 1))
    share = usage.own_cpu / (usage.own_cpu + usage.children_cpu)
    millions = instructions(folder / "timed.db") / 1e6
    yield f"the writer has {share:.0%} of the CPU time, so no number of cores gains more than {1 / share:.1f}x"
    yield (
        f"a million instructions: {usage.children_cpu / millions:.1f} s in workers, {usage.own_cpu / millions:.1f} s "
        f"in the writer, {(folder / 'timed.db').stat().st_size / 1e6 / millions:.0f} MB"
    )


def nightly(folder: Path) -> Report:
    build, db = _mixed(folder, "ir", "clang", "gcc-debug"), fresh(folder)
    first = timed(ingest(build, db, 2))
    size = db.stat().st_size
    same = timed(ingest(build, db, 2, "same"))
    growth = db.stat().st_size / size - 1
    yield f"nothing changed: {same / first:.2f}x the first night's {first:.1f} s; {growth:.1%} larger"
    size = db.stat().st_size
    for file in build.glob("*/*"):
        with file.open("a") as stream:
            stream.write("\n")
    timed(ingest(build, db, 2, "rebuilt"))
    diff = median(lambda: timed([*CODEGENDB, "diff", "first", "rebuilt", "--db", db]))
    yield f"the same code in new files: {db.stat().st_size / size - 1:.1%} larger; its diff {diff / first:.2f}x"


def searches(folder: Path) -> Report:
    build, db = _mixed(folder, "ir", "clang", "gcc-debug"), fresh(folder)
    timed(*[ingest(build, db, 2, f"night{night}") for night in range(10)])

    def cost(select: str, condition: str) -> float:
        return median(lambda: duration(lambda: rows(db, f"SELECT {select} WHERE snapshot = 'night9' {condition}")))

    scan = cost("opcode, count(*) FROM instructions", "GROUP BY 1")
    yield f"a scan of one of ten snapshots: {scan:.2f} s"
    for view, condition in (
        ("instructions", "opcode = 'bswap'"),
        ("instructions", "function = 'stbi_load'"),
        ("calls", "callee = 'fopen'"),
        ("operands", "symbol = 'stderr'"),
    ):
        yield f"{view} with {condition}: {cost(f'* FROM {view}', f'AND {condition}') / scan:.3f}x the scan"
    start = median(lambda: timed([*CODEGENDB, "sql", "SELECT 1", "--db", db]))
    yield f"start-up of `sql`: {start:.2f} s, of which Python's own is {timed([sys.executable, '-c', '']):.2f} s"


def long_file(folder: Path) -> Report:
    text = (tree("ir") / "duktape.ll").read_text()
    functions = "".join(re.findall(r"(?ms)^define .*?^}\n", text))
    usages = []
    for copies in (2, 20):
        with (folder / "long.ll").open("w") as out:
            out.write(text)
            for copy in range(1, copies):
                # Names and constants of its own, so that a copy is new code.
                renamed = re.sub(r"(?m)^define [^@]*@", rf"\g<0>v{copy}_", functions)
                out.write(re.sub(r", i64 [1-9]\d{0,5}\b", rf"\g<0>{copy:02}", renamed))
        usages.append(watched(ingest(folder / "long.ll", fresh(folder), 2)))
    short, long = usages
    yield (
        f"ten times the file: {long.seconds / short.seconds:.1f}x the time, "
        f"{long.peak_megabytes / short.peak_megabytes:.2f}x the memory ({long.peak_megabytes:.0f} MB in all)"
    )


def small_files(folder: Path) -> Report:
    sample = (Path(__file__).parent.parent / "examples/build/aarch64/ring.s").read_text()
    for number in range(20_000):
        file = folder / "build" / str(number // 200) / f"{number}.s"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(sample.replace("4demo", f"6n{number:05}"))
    db = fresh(folder)
    first, again = timed(ingest(folder / "build", db, 2)), timed(ingest(folder / "build", db, 2, "again"))
    yield f"20,000 files, {instructions(db):,} instructions: {first:.1f} s; unchanged {again:.1f} s"


def large_library(folder: Path) -> Report:
    library = min(Path("/usr/lib").glob("*/libLLVM*.so*"), key=lambda file: file.stat().st_size).resolve()
    db = fresh(folder)
    theirs, usage = timed([*command("llvm-objdump -d -r"), library]), watched(ingest(library, db, 2))
    yield (
        f"{library.name}, {library.stat().st_size / 1e6:.0f} MB, {instructions(db):,} instructions: "
        f"{usage.seconds:.0f} s, {usage.seconds / theirs:.1f}x llvm-objdump; "
        f"peak {usage.peak_megabytes:,.0f} MB; database {db.stat().st_size / 1e6:,.0f} MB"
    )


def warehouse(folder: Path) -> Report:
    import duckdb

    db, parquet = fresh(folder), folder / "parquet"
    timed(ingest(_mixed(folder, *KINDS), db, 2))
    seconds, millions = timed([*CODEGENDB, "export", parquet, "--db", db]), instructions(db) / 1e6
    size = sum(file.stat().st_size for file in parquet.rglob("*.parquet"))
    yield f"export, a million instructions: {seconds / millions:.0f} s, {size / 1e6 / millions:.0f} MB"
    scan = "SELECT opcode, count(*) FROM {} GROUP BY 1"
    ours = median(lambda: duration(lambda: rows(db, scan.format("instructions"))))
    theirs = median(lambda: duration(duckdb.sql(scan.format(f"'{parquet}/instructions/*/*.parquet'")).fetchall))
    yield f"a scan, a million instructions: SQLite {ours / millions:.2f} s, DuckDB {theirs / millions:.3f} s"


def loops(folder: Path) -> Report:
    """Not speed: how many functions have the loops that LLVM finds."""
    db, agreeing, total = fresh(folder), 0, 0
    timed(ingest(tree("ir"), db, 2))
    for file in tree("ir").iterdir():
        analysis = [*command("opt -disable-output -passes=print<loops>"), file]
        printed = subprocess.run(analysis, capture_output=True, text=True, check=True).stderr
        for function, listed in re.findall(
            r"(?m)^Loop info for function '(.*)':\n((?: *(?:Parallel )?Loop at.*\n)*)", printed
        ):
            theirs = {}
            for depth, members in sorted(
                re.findall(r"depth (\d+) containing: (.*)", listed), key=lambda each: int(each[0])
            ):
                names = re.findall(r"%([^,<]+)", members)
                theirs.update(dict.fromkeys(names, (names[0], int(depth))))
            blocks = rows(
                db,
                f"""SELECT label, loop_header, loop_depth FROM blocks
                WHERE path = '{file.name}' AND function = '{function}' ORDER BY block""",
            )
            agreeing += theirs == {label: (blocks[header][0], depth) for label, header, depth in blocks if depth}
            total += 1
    yield f"{agreeing:,} of {total:,} functions have the loop headers and depths that opt prints"


def _mixed(folder: Path, *kinds: str) -> Path:
    for kind in kinds:
        shutil.copytree(tree(kind), folder / "build" / kind)
    return folder / "build"


PARTS = {
    part.__name__: part
    for part in (throughput, peers, cores, nightly, searches, long_file, small_files, warehouse, loops, large_library)
}

if __name__ == "__main__":
    if set(sys.argv[1:]) - set(PARTS):
        sys.exit(f"the parts are: {' '.join(PARTS)}")
    subprocess.run([*CODEGENDB, "--version"], check=True)
    for name in sys.argv[1:] or PARTS:
        with tempfile.TemporaryDirectory() as scratch:
            for line in PARTS[name](Path(scratch)):
                print(f"{name}: {line}", flush=True)
