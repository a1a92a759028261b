"""More cores, shards and export."""

from pathlib import Path

from inputs import KINDS, mixed
from measure import (
    CODEGENDB,
    Report,
    duration,
    fresh,
    in_turn,
    ingest,
    instructions,
    median,
    rows,
    timed,
    watched,
)


def cores(folder: Path) -> Report:
    build = mixed(folder, *KINDS)
    two, ratio = in_turn(
        lambda: timed(ingest(build, fresh(folder), 2)), lambda: timed(ingest(build, fresh(folder), 1), one_core=True)
    )
    yield f"two cores take {two:.1f} s, {ratio:.2f}x the time of one"
    usage = watched(ingest(build, fresh(folder), 1))
    share = usage.own_cpu / (usage.own_cpu + usage.children_cpu)
    millions = instructions(folder / "timed.db") / 1e6
    yield f"the writer has {share:.0%} of the CPU time, so no number of cores gains more than {1 / share:.1f}x"
    yield (
        f"a million instructions: {usage.children_cpu / millions:.1f} s in workers, {usage.own_cpu / millions:.1f} s "
        f"in the writer, {(folder / 'timed.db').stat().st_size / 1e6 / millions:.0f} MB"
    )


def merging(folder: Path) -> Report:
    build = mixed(folder, *KINDS)
    shards = [folder / f"shard-{number}.db" for number in range(1, 17)]
    timed(*[[*ingest(build, db, 2), "--shard", f"{number}/{len(shards)}"] for number, db in enumerate(shards, 1)])
    seconds, ratio = in_turn(
        lambda: timed([*CODEGENDB, "merge", fresh(folder), *shards]),
        lambda: timed(ingest(build, fresh(folder), 1), one_core=True),
    )
    millions = instructions(db := folder / "timed.db") / 1e6
    yield f"16 shards, all new: {seconds / millions:.1f} s a million instructions, {ratio:.2f}x one core's ingest"
    for shard in shards:
        timed([*ingest(build, shard, 2, "next"), "--shard", f"{shards.index(shard) + 1}/{len(shards)}"])
        timed([*CODEGENDB, "prune", "first", "--db", shard])
    yield f"the same content again: {timed([*CODEGENDB, 'merge', db, *shards]) / millions:.1f} s a million instructions"


def warehouse(folder: Path) -> Report:
    import duckdb

    db, parquet = fresh(folder), folder / "parquet"
    timed(ingest(mixed(folder, *KINDS), db, 2))
    seconds, millions = timed([*CODEGENDB, "export", parquet, "--db", db]), instructions(db) / 1e6
    size = sum(file.stat().st_size for file in parquet.rglob("*.parquet"))
    yield f"export, a million instructions: {seconds / millions:.0f} s, {size / 1e6 / millions:.0f} MB"
    scan = "SELECT opcode, count(*) FROM {} GROUP BY 1"
    ours = median(lambda: duration(lambda: rows(db, scan.format("instructions"))))
    theirs = median(lambda: duration(duckdb.sql(scan.format(f"'{parquet}/instructions/*/*.parquet'")).fetchall))
    yield f"a scan, a million instructions: SQLite {ours / millions:.2f} s, DuckDB {theirs / millions:.3f} s"
