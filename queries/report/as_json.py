"""A diff as JSON, with nothing left out."""

import json

from codegendb.queries.contents.sizes import Sizes, totals_of_nights
from codegendb.queries.diff.records import Change, Diff, Side


def render(diff: Diff) -> str:
    return json.dumps(as_object(diff), indent=1) + "\n"


def as_object(diff: Diff) -> dict[str, object]:
    sizes = totals_of_nights([diff.old.binaries, diff.new.binaries])
    return {
        "old": diff.old.snapshot.name,
        "new": diff.new.snapshot.name,
        "summary": diff.summary,
        "compared": {"old": _side(diff.old, sizes[0]), "new": _side(diff.new, sizes[1])},
        "weighing": diff.weighing and diff.weighing._asdict(),
        "functions": [_function(change) for change in diff.functions],
        "symbols": [_symbol(change) | {"kind": change.entry.kind} for change in diff.symbols],
        "sections": [each._asdict() | {"causes": [cause.text for cause in each.causes]} for each in diff.sections],
        "unread_changes": diff.unread_changes,
        "regions": [each._asdict() for each in diff.regions],
        "shares": [each._asdict() for each in diff.shares],
        "stacks": [each._asdict() for each in diff.stacks],
    }


def _side(side: Side, sizes: Sizes) -> dict[str, object]:
    return {
        "series": side.snapshot.series,
        "created_at": side.snapshot.created_at,
        "labels": side.snapshot.labels,
        "compilers": sorted({file.producer for file in side.files if file.producer}),
        "files": len(side.files),
        "unread": [problem._asdict() for problem in side.problems],
        "totals": {code: total._asdict() for code, total in side.totals.items()},
        "sizes": sizes._asdict(),
        "stand_ins": {file.path: file.snapshot for file in side.stand_ins},
    }


def _symbol(change: Change) -> dict[str, object]:
    old, new = change.old, change.new
    return {
        "path": change.path,
        "name": change.name,
        "status": change.status.value,
        "demangled": change.entry.demangled,
        "old_path": old and old.file.path,
        "old_name": old and old.name,
        "old_size": old and old.size,
        "new_size": new and new.size,
        "causes": [cause.text for cause in change.causes],
        "alerts": [cause.text for cause in change.causes if cause.is_alert],
        "copy_of": change.copy_of,
        "facts": [
            {"kind": cause.kind, "subject": fact.subject, "old": fact.old, "new": fact.new, "is_alert": cause.is_alert}
            for cause in change.causes
            for fact in cause.facts
        ],
    }


def _function(change: Change) -> dict[str, object]:
    old, new = change.old, change.new
    found = _symbol(change) | {
        "sources": [source._asdict() for source in change.sources],
        "reasons": [remark.as_object() for remark in change.reasons],
        "weight": change.weight,
        "isa": change.entry.kind,
        "old_function_id": old and old.function_id,
        "new_function_id": new and new.function_id,
        "old_instructions": old and old.instructions,
        "new_instructions": new and new.instructions,
    }
    if change.hunks is not None:
        found["hunks"] = [
            [
                {"old": row.old and row.old._asdict(), "new": row.new and row.new._asdict(), "differs": row.differs}
                for row in hunk
            ]
            for hunk in change.hunks
        ]
    return found
