"""What a later night costs, and queries among many."""

import statistics
import subprocess
import sys
from functools import partial
from itertools import count
from pathlib import Path

from inputs import command, mixed, tree
from measure import (
    CODEGENDB,
    RUNS,
    Report,
    duration,
    fresh,
    in_turn,
    ingest,
    instructions,
    median,
    rows,
    start_up,
    timed,
)


def nightly(folder: Path) -> Report:
    build, db = mixed(folder, "ir", "clang", "gcc-debug"), fresh(folder)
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


def relinked(folder: Path) -> Report:
    """One more function comes first, so that every address moves. Start-up is left out."""
    (added := folder / "added.c").write_text(
        'int puts(const char *); int n = 1; int added(void) { return puts("+") + n++; }'
    )
    idle, objects = start_up(folder), sorted(tree("objects").iterdir())
    for kind, flags in (("named", ""), ("stripped", "-s")):
        for night, first in (("old", []), ("new", ["-x", "c", added, "-x", "none"])):
            (folder / night).mkdir(exist_ok=True)
            link = command(f"g++ -O2 -fPIC -shared -Wl,-Bsymbolic {flags}")
            subprocess.run([*link, *first, *objects, "-o", folder / night / "all.so"], check=True)
        ratios, growth = [], 0.0
        for _ in range(RUNS):
            db = fresh(folder)
            old, size = timed(ingest(folder / "old", db, 1), one_core=True), db.stat().st_size
            new = timed(ingest(folder / "new", db, 1, "new"), one_core=True)
            ratios.append((new - idle) / (old - idle))
            growth = db.stat().st_size / size - 1
        yield f"{kind}: {statistics.median(ratios):.2f}x the first night's time; {growth:.0%} larger"


def new_string(folder: Path) -> Report:
    """The compiler numbers strings, so one more at the top renames all the others."""
    rest = "".join(f'int f{n}(int v) {{ return say("text {n}", v * {n + 2}) + 1; }}\n' for n in range(400))
    (folder / "build").mkdir()
    start_up(folder)
    empty = (folder / "timed.db").stat().st_size
    db, sizes = fresh(folder), []
    for night, argument in (("first", "0"), ("second", '"new"')):
        source = f"int say(const char *, int); int top(void) {{ return say({argument}, 0) + 1; }}\n{rest}"
        subprocess.run([*command("gcc -O2 -S -x c - -o"), folder / "build/all.s"], input=source.encode(), check=True)
        timed(ingest(folder / "build", db, 1, night))
        sizes.append(db.stat().st_size)
    share = (sizes[1] - sizes[0]) / (sizes[0] - empty)
    yield f"one new string in a file of 401 functions adds {share:.0%} of what the file first took"


def small_files(folder: Path) -> Report:
    sample = (Path(__file__).parent.parent / "examples/build/aarch64/ring.s").read_text()
    for number in range(20_000):
        file = folder / "build" / str(number // 200) / f"{number}.s"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(sample.replace("4demo", f"6n{number:05}"))
    db = fresh(folder)
    first = timed(ingest(folder / "build", db, 2))
    nights = count()
    hashing = partial(timed, ["find", folder / "build", "-type", "f", "-exec", "sha256sum", "{}", "+"])
    again, ratio = in_turn(lambda: timed(ingest(folder / "build", db, 2, f"night{next(nights)}")), hashing)
    yield (
        f"20,000 files, {instructions(db):,} instructions: {first:.1f} s; "
        f"unchanged {again:.1f} s, {ratio:.1f}x sha256sum"
    )


def searches(folder: Path) -> Report:
    build, db = mixed(folder, "ir", "clang", "gcc-debug"), fresh(folder)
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
