"""A report as one HTML page that needs no other file and no network."""

import sqlite3
from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from importlib.resources import files
from typing import Final

from codegendb.queries.diff.records import Change, Diff, Hunk, Line, Status
from codegendb.queries.diff.wording import cut, title_of
from codegendb.queries.report.outline import explanation_of, growth_of, outline_of
from codegendb.queries.report.plots import plots_of
from codegendb.queries.stored import Loader

# Diffs are embedded in order of rank until these are spent, so that the page stays quick to open.
_ROWS_IN_PAGE: Final = 120_000
_ROWS_IN_FUNCTION: Final = 600
_LONGEST_LINE: Final = 400


def render(connection: sqlite3.Connection, diff: Diff, top: int) -> str:
    from jinja2 import Environment, StrictUndefined

    def resource(name: str) -> str:
        return files(__package__).joinpath(name).read_text("utf-8")

    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    changes = [*diff.functions, *diff.symbols]
    positions = {id(change): position for position, change in enumerate(changes)}
    outline = outline_of(connection, diff, top)
    featured = [item.change for each in outline.sections for item in (*each.items, *(p.example for p in each.patterns))]
    script = resource("page.js")
    return environment.from_string(resource("page.html.j2")).render(
        outline=outline,
        summary=diff.summary,
        has_weights=diff.weighing is not None,
        is_whole=diff.function is None,
        plots=plots_of(connection, diff),
        position_of=lambda change: positions[id(change)],
        data=_data(Loader(connection), diff, changes, featured),
        style=resource("page.css"),
        script=script,
        script_digest=b64encode(sha256(script.encode()).digest()).decode(),
    )


def _data(loader: Loader, diff: Diff, changes: list[Change], featured: list[Change]) -> dict[str, object]:
    from codegendb.queries.diff.align import hunks_of

    texts: dict[str | None, int] = {None: 0}

    def cell(line: Line | None) -> list[int]:
        """Texts repeat, so each is given once and then by number."""
        parts = (line.label, cut(line.text, _LONGEST_LINE), line.source) if line else (None, None, None)
        return [texts.setdefault(part, len(texts)) for part in parts]

    diffs: dict[int, dict[str, object]] = {}
    rows_left = _ROWS_IN_PAGE
    for change in (*featured, *diff.functions):
        has_code = change.entry.function_id and change.status not in (Status.RENAMED, Status.UNKNOWN)
        if has_code and rows_left > 0 and id(change) not in diffs:
            hunks = hunks_of(change, loader) if change.hunks is None else change.hunks
            shown = _first_rows(hunks, _ROWS_IN_FUNCTION if change.hunks is None else rows_left)
            rows_left -= sum(map(len, shown))
            diffs[id(change)] = {
                "hunks": [[[int(row.differs), *cell(row.old), *cell(row.new)] for row in hunk] for hunk in shown],
                "more": sum(map(len, hunks)) - sum(map(len, shown)),
            }
    entries = [_entry(change) | diffs.get(id(change), {}) for change in changes]
    return {"snapshots": [diff.old.snapshot.name, diff.new.snapshot.name], "entries": entries, "texts": list(texts)}


def _entry(change: Change) -> dict[str, object]:
    entry = change.entry
    old, new = (each and (each.instructions if entry.function_id else each.size) for each in (change.old, change.new))
    return {
        "name": title_of(entry.name, entry.demangled),
        "symbol": entry.name,
        "demangled": entry.demangled,
        "path": change.path,
        "status": change.status.value,
        "isData": not entry.function_id,
        "old": old,
        "new": new,
        "growth": growth_of(change),
        "weight": change.weight,
        "causes": explanation_of(change),
        "patterns": [cause.pattern for cause in change.causes],
        "isAlert": any(cause.is_alert for cause in change.causes),
    }


def _first_rows(hunks: Sequence[Hunk], most: int) -> list[Hunk]:
    shown = []
    for hunk in hunks:
        if most > 0:
            shown.append(hunk[:most])
            most -= len(hunk)
    return shown
