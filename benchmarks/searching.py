"""The time and memory of `analyse`, `match` and `similar`, and the errors of `similar`."""

import json
import re
import shutil
import subprocess
from functools import partial
from pathlib import Path

from inputs import FOLDER, UNITS, command, tree
from measure import CODEGENDB, Command, Report, fresh, in_turn, ingest, instructions, median, rows, timed, watched

PATTERNS = (
    "mov _, 1234",
    "cmp _, 0; je|jne",
    "mov $a, _; add _, $a",
    "mov _, _; call",
    "mov $a, _; mov _, $a",
    "mov; mov",
    "mov $a, _; ...; mov _, $a",
    "mov $a, _; ...; add _, $a; dead $a",
)
BUILDS = ("clang-14 -O2", "gcc -O2", "gcc -Os", "aarch64-linux-gnu-gcc -O2")
THRESHOLDS = (0.5, 0.6, 0.7, 0.8)
LEAST_INSTRUCTIONS = 50


def searching(folder: Path) -> Report:
    program, db = Path(command("ld.lld")[0]).resolve(), folder / "lld.db"
    timed(ingest(program, db, 2))

    def analysing() -> float:
        return timed([*CODEGENDB, "analyse", "--db", shutil.copy(db, folder / "analysed.db")])

    seconds, ratio = in_turn(analysing, lambda: timed(ingest(program, fresh(folder), 2)))
    growth = (folder / "analysed.db").stat().st_size / db.stat().st_size
    yield f"analyse of {instructions(db):,}: {seconds:.1f} s, {ratio:.2f}x the ingest, {growth:.2f}x the size"
    scan = partial(timed, [*CODEGENDB, "sql", "SELECT opcode, count(*) FROM instructions GROUP BY 1", "--db", db])
    for pattern in PATTERNS:
        matching: Command = [*CODEGENDB, "match", pattern, "--db", db]
        found = subprocess.run([*matching, "--format", "jsonl"], capture_output=True, check=True).stdout.count(b"\n")
        seconds, ratio = in_turn(partial(timed, matching), scan)
        _, counting = in_turn(partial(timed, [*matching, "--by-file"]), scan)
        yield f"match `{pattern}`: {found:,} rows, {seconds:.2f} s, {ratio:.2f}x a scan; {counting:.2f}x to count them"
    names = [name for (name,) in rows(db, "SELECT name FROM functions ORDER BY n_instructions DESC")]
    for name, size in ((names[len(names) // 2], "median"), (names[0], "largest")):
        seconds = median(partial(timed, [*CODEGENDB, "similar", name, "--db", db]))
        yield f"similar, for the {size} function: {seconds:.2f} s"

    (folder / "more").mkdir()
    for each in (program, *[Path(command(tool)[0]).resolve() for tool in ("gdb", "mold")]):
        shutil.copy(each, folder / "more")
    timed(ingest(folder / "more", larger := folder / "more.db", 2))
    jobs: list[Command] = [["match", PATTERNS[-1]], ["similar", names[0], "--path", program.name], ["analyse"]]
    for job in jobs:
        small, large = (watched([*CODEGENDB, *job, "--db", each]) for each in (db, larger))
        yield (
            f"{job[0]} on {instructions(larger) / instructions(db):.1f}x the instructions: "
            f"{large.seconds / small.seconds:.1f}x the time, {large.peak_megabytes / small.peak_megabytes:.2f}x the "
            f"memory ({large.peak_megabytes:.0f} MB in all)"
        )


def likeness(folder: Path) -> Report:
    """Measures whether a stripped function's twin from another compiler comes first, and how strangers score."""
    (folder / "tree").mkdir()
    sources = [source for source, flags in UNITS.items() if "c++" not in flags]
    objects = [tree("objects") / f"{Path(source).stem}.o" for source in sources]
    names = {"clang": _stripped("clang", objects, folder / "tree" / "clang")}
    for build in BUILDS:
        names[build] = _stripped(build, [_compiled(build, each) for each in sources], folder / "tree" / build)
    shutil.copy(Path(command("ld.lld")[0]).resolve(), folder / "tree" / "strangers")
    timed(ingest(folder / "tree", db := fresh(folder), 2))
    for build in BUILDS:
        large = rows(
            db, f"SELECT name FROM functions WHERE path = '{build}' AND n_instructions >= {LEAST_INSTRUCTIONS}"
        )
        asked = {name: own for (name,) in large if (own := names[build].get(name)) in names["clang"].values()}
        twins, kin, strangers = (dict.fromkeys(asked, 0.0) for _ in range(3))
        for function, other, score in _similar(db, build, "clang", asked):
            scores = twins if names["clang"].get(other) == asked[function] else kin
            scores[function] = max(scores[function], score)
        for function, _, score in _similar(db, build, "strangers", asked):
            strangers[function] = max(strangers[function], score)
        first = sum(twins[each] > kin[each] for each in asked)
        yield f"{build}: the twin comes first for {first} of {len(asked)} functions ({first / len(asked):.0%})"
        for least in THRESHOLDS:
            twin, stranger, other = (
                sum(score >= least for score in each.values()) / len(asked) for each in (twins, strangers, kin)
            )
            yield f"  at {least}: {twin:.0%} find their twin, {stranger:.1%} one in lld, {other:.0%} a relative"


def _compiled(compiler: str, source: str) -> Path:
    output = FOLDER / "likeness" / re.sub(r"\W", "_", compiler) / f"{Path(source).stem}.o"
    if not output.exists():
        output.parent.mkdir(parents=True, exist_ok=True)
        subprocess.run(
            [*command(compiler), "-c", "-fPIC", "-w", *UNITS[source].split(), source, "-o", output], check=True
        )
    return output


def _stripped(compiler: str, objects: list[Path], output: Path) -> dict[str, str]:
    """Links a library with no symbols at all. Returns the names that its functions had, by those that they now get."""
    (script := output.parent.with_name("hide")).write_text("{ local: *; };")
    subprocess.run(
        [*command(compiler), "-shared", f"-Wl,--version-script={script}", *objects, "-o", output], check=True
    )
    listed = subprocess.run([*command("llvm-nm"), output], capture_output=True, text=True, check=True).stdout
    subprocess.run([*command("llvm-strip"), output], check=True)
    found = re.findall(r"(?m)^(\w+) [tT] (\w+)(?:\.(?:isra|constprop)\.\d+)*$", listed)
    return {f"sub_{int(address, 16):x}": name for address, name in found}


def _similar(db: Path, path: str, within: str, asked: dict[str, str]) -> list[tuple[str, str, float]]:
    searching: Command = [*CODEGENDB, "similar", "*", "--path", path, "--in", within, "--format", "json", "--db", db]
    found = json.loads(subprocess.run(searching, capture_output=True, check=True).stdout)
    return [(each["function"], each["other_function"], each["score"]) for each in found if each["function"] in asked]
