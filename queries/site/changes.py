"""The report on two snapshots, and its alerts for the front page."""

import sqlite3
from typing import Final

from codegendb.queries.contents.snapshots import Snapshot, narrow
from codegendb.queries.contents.stored import Entry
from codegendb.queries.diff.compare import compare, compare_function
from codegendb.queries.diff.records import Change
from codegendb.queries.report.items import once_each
from codegendb.queries.report.outline import ALERT_TITLES, outline_of
from codegendb.queries.report.page import Pages, content_of, fragment_of, keys_of
from codegendb.queries.site.panels import Made, Scene, rendered

_TOP: Final = 10


def compared(
    connection: sqlite3.Connection, scene: Scene, old: Snapshot, function: str | None = None, path: str | None = None
) -> Made:
    narrow(connection, None)
    new, to = scene.snapshot, scene.to
    diff = compare(connection, old, new) if function is None else compare_function(connection, old, new, function, path)

    def page_of(entry: Entry | None) -> str | None:
        if entry is None or not entry.function_id:
            # A table that has no name has no page.
            return to.at(entry.file.snapshot).symbol(entry.file.path, entry.name) if entry and entry.key.name else None
        return to.at(entry.file.snapshot).function(entry.file.path, entry.name, entry.key.ordinal)

    def pages_of(change: Change) -> Pages:
        alone = None if function else to.diff(old.name, change.name, change.path)
        return Pages(page_of(change.old), page_of(change.new), alone)

    outline, keys = outline_of(connection, diff, _TOP), keys_of(once_each([*diff.functions, *diff.symbols]))
    return rendered(
        "changes",
        scene,
        old=old.name,
        verdict=outline.verdict,
        sections=[each for each in outline.sections if each.title in ALERT_TITLES],
        link_of=lambda change: to.diff(old.name) + fragment_of(change, keys),
        content=content_of(connection, diff, outline, pages_of),
    )
