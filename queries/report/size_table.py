"""The sizes of two snapshots' binaries, side by side."""

from typing import Final, NamedTuple

from codegendb.queries.contents.sizes import (
    SizedFile,
    Sizes,
    counted_files,
    has_linked,
    labels_of,
    on_one_basis,
    total_of,
)
from codegendb.queries.diff.coverage import coverage_of
from codegendb.queries.diff.records import Diff, ShareChange
from codegendb.queries.text.wording import code, counted, growth

_LONGEST_PATH: Final = 70


class SizeTable(NamedTuple):
    rows: list[list[str]]  # the first names the columns
    notes: list[str]
    headline: str  # for the verdict; empty if neither flash nor RAM is known to have changed


def size_table(diff: Diff, only_changes: bool) -> SizeTable:
    """A file that did not read on either side is left out of both, so that it does not seem to have shrunk."""
    sides = diff.old, diff.new
    if all(side.binaries for side in sides) and has_linked(diff.old.binaries) != has_linked(diff.new.binaries):
        which = "new" if has_linked(diff.old.binaries) else "old"
        return SizeTable([], [f"Not compared: the {which} snapshot has no linked file that could be read."], "")
    coverages = coverage_of(diff.old), coverage_of(diff.new)
    every = on_one_basis([counted_files(side.binaries) for side in sides])
    old, new = ([each for each in files if not any(side.is_unread(each.path) for side in coverages)] for files in every)
    before, after = (total_of(files) if files else Sizes(0, 0, 0, 0, 0, 0) for files in (old, new))
    if not (old or new) or (before.flash is None and after.flash is None):
        return SizeTable([], [], "")
    labels = labels_of(old + new)
    figures = zip(labels.values(), before, after, strict=True)
    rows = [[label, _figures(was, now)] for label, was, now in figures if not only_changes or was != now]
    notes = ["These leave out the files that did not read in full on either side."] * ([old, new] != every)
    if any(each.kind is None for each in old + new):
        notes.append("codegendb 0.1 stored no sizes.")
    changes = [
        f"{label} {now - was:+,}"
        for label, was, now in ((labels["flash"], before.flash, after.flash), ("RAM", before.ram, after.ram))
        if was is not None and now is not None and was != now
    ]
    headline = f" In bytes: {', '.join(changes)}." if changes else ""
    return SizeTable([["bytes", _subject(new or old)], *rows] if rows else [], notes, headline)


def region_table(diff: Diff, only_changes: bool) -> list[list[str]]:
    """A script may declare many regions that hold nothing, and those are left out."""
    shown = [each for each in diff.regions if each.differs or (each.new_used and not only_changes)]
    rows = [
        [
            code(each.path),
            code(each.region),
            _figures(each.old_used, each.new_used),
            _figures(each.old_length, each.new_length),
            _left(each.new_used, each.new_length),
        ]
        for each in shown
    ]
    first = 0 if len({each.path for each in diff.regions}) > 1 else 1
    return [row[first:] for row in (["file", "region", "used", "length", "left"], *rows)] if rows else []


def stack_table(diff: Diff, only_changes: bool) -> list[list[str]]:
    """A stack with no bound is never left out, since it is not known to be unchanged."""
    shown = [each for each in diff.stacks if not only_changes or each.old != each.new or each.new is None]
    rows = [
        [code(each.rule), _figures(each.old, each.new), f"{each.budget:,}", _left(each.new, each.budget)]
        for each in shown
    ]
    return [["rule", "worst case", "budget", "left"], *rows] if rows else []


def share_table(changes: list[ShareChange]) -> list[list[str]]:
    rows = [[code(each.path), _ending(each.name), growth(each.old_bytes, each.new_bytes)] for each in changes]
    first = 0 if len({each.path for each in changes}) > 1 else 1
    return [row[first:] for row in (["file", changes[0].kind, "bytes"], *rows)] if rows else []


def _ending(path: str) -> str:
    """The end of a path says the most."""
    return code(path if len(path) <= _LONGEST_PATH else f"...{path[3 - _LONGEST_PATH :]}", _LONGEST_PATH)


def _left(used: int | None, room: int | None) -> str:
    if used is None or room is None:
        return "unknown"
    if used > room:
        return f"{used - room:,} over"
    return f"{room - used:,} ({(room - used) / room:.1%})" if room else ""


def _figures(old: int | None, new: int | None) -> str:
    if old is not None and new is not None:
        return growth(old, new)
    return " -> ".join(dict.fromkeys("unknown" if each is None else f"{each:,}" for each in (old, new)))


def _subject(files: list[SizedFile]) -> str:
    if len(files) == 1:
        return code(files[0].path)
    return counted(len(files), "object" if files[0].kind == "object" else "linked file")
