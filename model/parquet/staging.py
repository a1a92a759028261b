"""Copies the private rows of one snapshot to Parquet, on all cores."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import Final

from codegendb.model.groups import in_groups
from codegendb.model.parquet.columns import COPIED_TABLES, copied
from codegendb.model.parquet.copying import Copied, Task
from codegendb.model.processes import Pool
from codegendb.model.schema.pools import OWNERS, POOLS

# The entries of a pool that make a task. Each of these owns many rows, and any other few.
_ENTRIES_A_TASK: Final = {"_bundle": 500, "_body": 4000, "_source_map": 4000, "_label_set": 8000, "_flow": 2000}
_OTHER_ENTRIES_A_TASK: Final = 100_000
_WAY_TO_DEFINITIONS: Final = ("_file", "_unit")  # the views take a shorter one, which leads to no pool


def stage(
    pool: Pool[Task, Copied], tables: Collection[str], snapshot_id: int | None, offsets: Mapping[str, int], folder: Path
) -> defaultdict[str, list[str]]:
    """Returns each table's files. Of the pools, only what the snapshot reaches through `tables` is copied."""
    files, wanted = defaultdict(list), defaultdict[str, set[int]](set)

    def copy(conditions: list[tuple[str, str]]) -> None:
        tasks = [
            _task(table, condition, folder / f"{table}-{number}", offsets)
            for number, (table, condition) in enumerate(conditions)
            if table in tables or table in _WAY_TO_DEFINITIONS
        ]
        for task, referred_to in pool.map(tasks):
            if referred_to is not None:
                files[task.table.name].append(str(task.file))
                for name, ids in referred_to.items():
                    wanted[name].update(ids)

    copy(
        [(name, _of_snapshot(name, snapshot_id)) for name in COPIED_TABLES if name not in POOLS and name not in OWNERS]
    )
    for name, (_, members) in reversed(POOLS.items()):
        keys = [(name, "id"), *((table.name, OWNERS[table.name]) for table in members)]
        copy([(table, f"{key} {among}") for among in _in_parts(name, wanted.pop(name, set())) for table, key in keys])
    return files


def _of_snapshot(table: str, snapshot_id: int | None) -> str:
    snapshot_id = snapshot_id or 0  # no snapshot has that
    files = f"file_id IN (SELECT id FROM _file WHERE snapshot_id = {snapshot_id})"
    conditions = {
        "_snapshot": "1",
        "_function": files,
        "_sample": f"profile_id IN (SELECT id FROM _profile WHERE snapshot_id = {snapshot_id})",
    }
    return conditions.get(
        table, f"snapshot_id = {snapshot_id}" if "snapshot_id" in COPIED_TABLES[table].columns else "1"
    )


def _in_parts(pool: str, ids: set[int]) -> Iterator[str]:
    for part in in_groups(sorted(ids), _ENTRIES_A_TASK.get(pool, _OTHER_ENTRIES_A_TASK)):
        is_run = part[-1] - part[0] < len(part)
        yield f"BETWEEN {part[0]} AND {part[-1]}" if is_run else f"IN (SELECT value FROM json_each('{part}'))"


def _task(name: str, condition: str, file: Path, offsets: Mapping[str, int]) -> Task:
    table = copied(name)
    pools = {
        each.name: each.holds_ids_of
        for each in table.columns
        if each.holds_ids_of and each.holds_ids_of in POOLS and each.name not in ("id", OWNERS.get(name))
    }
    return Task(table, condition, file, offsets, pools)
