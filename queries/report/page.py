"""A report as one HTML page that needs no other file and no network."""

import sqlite3
from collections import Counter
from collections.abc import Callable
from typing import Any, Final, NamedTuple
from urllib.parse import urlencode

from markupsafe import Markup

from codegendb.queries.contents.loader import Loader
from codegendb.queries.contents.stored import Entry
from codegendb.queries.contents.totals import code_of
from codegendb.queries.diff.records import Change, Diff
from codegendb.queries.report.embedded import embedded_diffs
from codegendb.queries.report.families import FAMILIES, kinds_of_patterns
from codegendb.queries.report.items import explanation_of, growth_of, name_of, once_each, others_of
from codegendb.queries.report.outline import ReportOutline, outline_of
from codegendb.queries.report.plots import plots_of
from codegendb.queries.report.templating import environment
from codegendb.queries.text.escaping import for_page

STYLE: Final = "report/style.css"
SCRIPT: Final = "report/report.js"


class Pages(NamedTuple):
    """Where a server shows each side of a change, and its diff by itself."""

    old: str | None
    new: str | None
    alone: str | None


class Site(NamedTuple):
    """What a report can link to when a server shows it."""

    pages_of: Callable[[Change], Pages]
    changes_of: Callable[[str], str]  # the address of a snapshot's changes
    instructions_a_page: int


def render(connection: sqlite3.Connection, diff: Diff, top: int) -> str:
    outline = outline_of(connection, diff, top)
    return (
        environment()
        .get_template("layout.html.j2")
        .render(
            title=f"codegendb: {outline.title.replace('`', '')}",
            styles=[STYLE],
            scripts=[SCRIPT],
            content=content_of(connection, diff, outline),
        )
    )


def content_of(
    connection: sqlite3.Connection,
    diff: Diff,
    outline: ReportOutline,
    site: Site | None = None,
) -> Markup:
    changes = once_each([*diff.functions, *diff.symbols])
    positions = {id(change): position for position, change in enumerate(changes)}
    names, keys = (diff.old.snapshot.name, diff.new.snapshot.name), keys_of(changes)
    featured = [item.change for each in outline.sections for item in (*each.items, *(p.example for p in each.patterns))]
    diffs, texts = embedded_diffs(Loader(connection), featured, once_each(diff.functions))
    entries: list[dict[str, Any]] = [
        _entry(change) | {"key": keys[id(change)]} | diffs.get(id(change), {}) for change in changes
    ]
    for section in outline.sections:
        for pattern in section.patterns:
            for change in pattern.changes:
                entries[positions[id(change)]]["patterns"].append(pattern.text)
    if site is not None:
        for change, entry in zip(changes, entries, strict=True):
            old, new, alone = site.pages_of(change)
            entry |= {"pages": [old, new], "alone": alone}
    data = {
        "snapshots": names,
        "entries": entries,
        "texts": texts,
        "kinds": kinds_of_patterns(changes, outline.sections),
        "families": FAMILIES,
        "opensAll": diff.function is not None,
        "instructionsAPage": site and site.instructions_a_page,
    }
    template = environment().get_template("report.html.j2")
    return Markup(
        template.render(
            outline=outline,
            summary=diff.summary,
            has_weights=diff.weighing is not None,
            is_whole=diff.function is None,
            plots=None if diff.function else plots_of(connection, diff.new.snapshot, diff.old.snapshot),
            position_of=lambda change: positions[id(change)],
            link_of=lambda change: fragment_of(change, keys),
            code_of=_code,
            data=data,
            old=diff.old.snapshot,
            new=diff.new.snapshot,
            changes_of=site and site.changes_of,
        )
    )


def keys_of(changes: list[Change]) -> dict[int, str]:
    """Returns what an address calls each change, by the change's id. It is the same whenever the report is made."""
    seen: Counter[str] = Counter()
    keys = {}
    for change in changes:
        key = f"{change.name} in {change.path}"
        keys[id(change)] = f"{key}#{seen[key]}" if seen[key] else key
        seen[key] += 1
    return keys


def fragment_of(change: Change, keys: dict[int, str]) -> str:
    """Returns the end of an address that opens the change's diff."""
    return "#" + urlencode({"show": keys[id(change)]}, errors="backslashreplace")


def _code(change: Change) -> str:
    return code_of(change.entry.kind) if change.entry.function_id else "data"


def _entry(change: Change) -> dict[str, Any]:
    entry = change.entry
    return {
        "name": for_page(name_of(change)),
        "symbol": entry.name,
        "demangled": entry.demangled and for_page(entry.demangled),
        "path": change.path,
        "others": others_of(change),
        "paths": [each.path for each in (change, *change.repeats)],
        "status": change.status.value,
        "code": _code(change),
        "old": _size(change.old),
        "new": _size(change.new),
        "growth": growth_of(change),
        "weight": change.weight,
        "oldWeight": change.old_weight,
        "causes": [for_page(text) for text in explanation_of(change)],
        "patterns": list(dict.fromkeys(cause.pattern for cause in change.causes)),
        "isAlert": bool(change.alerts),
    }


def _size(entry: Entry | None) -> int | str | None:
    if entry is None:
        return None
    return entry.instructions if entry.function_id else "unknown" if entry.size is None else entry.size
