"""Where a file's bytes go: one level of its treemap, which descends from section to package to symbol."""

import sqlite3
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Final

from codegendb.queries.contents import stored
from codegendb.queries.site.lookup import file_id_of
from codegendb.queries.site.panels import Made, Scene, rendered
from codegendb.queries.site.treemap import Piece, in_runs, laid_out
from codegendb.queries.text.wording import title_of

# Each level above the symbols, and what it calls the bytes that have no value for it.
LEVELS: Final = {"section": "(outside any section)", "package": "(no package)"}
_BYTES: Final = "SELECT section, package, name, symbol_address, kind, {} AS size FROM sizes"
# A file of text has no bytes of code, so its functions count by their instructions.
_INSTRUCTIONS: Final = """SELECT section, NULL AS package, name, function_id AS symbol_address, 'code' AS kind,
  n_instructions AS size FROM functions"""


@dataclass(frozen=True)
class Zoom:
    """What the treemap shows."""

    path: str
    within: dict[str, str]  # by level; an empty value is none
    in_memory: bool
    first: int = 0  # these two choose a run of the members, by rank
    count: int = 0

    def address(self, scene: Scene) -> str:
        numbers = {"memory": int(self.in_memory), "first": self.first, "count": self.count}
        return scene.to.file(self.path, **self.within, **{name: n for name, n in numbers.items() if n}) + "#map"

    def into(self, within: dict[str, str]) -> "Zoom":
        return Zoom(self.path, within, self.in_memory)


def treemap(connection: sqlite3.Connection, scene: Scene, zoom: Zoom) -> Made:
    file_id = file_id_of(connection, scene, zoom.path)
    has_sizes = bool(connection.execute("SELECT 1 FROM sizes WHERE file_id = ?", (file_id,)).fetchone())
    source = _BYTES.format("memory_size" if zoom.in_memory else "file_size") if has_sizes else _INSTRUCTIONS

    def summed(columns: str, groups: str) -> list[Any]:
        chosen = "".join(f" AND coalesce({level}, '') = :{level}" for level in zoom.within)
        query = f"""SELECT sum(size), {columns} FROM ({source} WHERE file_id = :file_id)
          WHERE size > 0{chosen} GROUP BY {groups} ORDER BY 1 DESC, 2"""
        return connection.execute(query, {"file_id": file_id, **zoom.within}).fetchall()

    def of_group(level: str, size: int, value: str) -> Piece:
        return Piece(size, value or LEVELS[level], zoom.into(zoom.within | {level: value}).address(scene))

    def of_owner(size: int, name: str | None, kind: str) -> Piece:
        if name is None:
            return Piece(size, f"({kind}, of no symbol)", None)
        return Piece(size, title_of(name, stored.demangled(connection, name)), scene.to.symbol(zoom.path, name))

    def of_run(size: int, first: int, count: int) -> Piece:
        href = replace(zoom, first=first, count=count).address(scene)
        return Piece(size, f"ranks {first + 1:,} to {first + count:,}", href, is_run=True)

    # A level that has only one member is passed over.
    for level in [each for each in LEVELS if each not in zoom.within]:
        if len(groups := summed(f"coalesce({level}, '')", "2")) > 1:
            pieces = in_runs(groups, zoom.first, zoom.count, partial(of_group, level), of_run)
            break
    else:
        level, owners = "symbol", summed("name, kind", "name, symbol_address, iif(name ISNULL, kind, NULL)")
        pieces = in_runs(owners, zoom.first, zoom.count, of_owner, of_run)
    measures = {"In the file": False, "In memory": True} if has_sizes else {}
    return rendered(
        "treemap",
        scene,
        tiles=laid_out(pieces),
        level=level,
        unit="byte" if has_sizes else "instruction",
        crumbs=_crumbs(scene, zoom) + [(of_run(0, zoom.first, zoom.count).title, "")] * bool(zoom.count),
        measures=[
            (text, Zoom(zoom.path, zoom.within, in_memory).address(scene), in_memory == zoom.in_memory)
            for text, in_memory in measures.items()
        ],
    )


def _crumbs(scene: Scene, zoom: Zoom) -> list[tuple[str, str]]:
    crumbs, within = [("Whole file", zoom.into({}).address(scene))], dict[str, str]()
    for level, value in zoom.within.items():
        within = within | {level: value}
        crumbs.append((value or LEVELS[level], zoom.into(within).address(scene)))
    return crumbs
