"""The sizes of two snapshots' binaries, side by side."""

from typing import NamedTuple

from codegendb.queries.contents.sizes import LABELS, SizedFile, Sizes, counted_files, has_linked, total_of
from codegendb.queries.diff.coverage import coverage_of
from codegendb.queries.diff.records import Diff
from codegendb.queries.text.wording import code, counted, growth


class SizeTable(NamedTuple):
    rows: list[list[str]]  # the first names the columns
    notes: list[str]
    headline: str  # for the verdict; empty if neither flash nor RAM is known to have changed


def size_table(diff: Diff) -> SizeTable:
    """A file that did not read on either side is left out of both, so that it does not seem to have shrunk."""
    sides = diff.old, diff.new
    if all(side.binaries for side in sides) and has_linked(diff.old.binaries) != has_linked(diff.new.binaries):
        which = "new" if has_linked(diff.old.binaries) else "old"
        return SizeTable([], [f"Not compared: the {which} snapshot has no linked file that could be read."], "")
    coverages = coverage_of(diff.old), coverage_of(diff.new)
    every = [counted_files(side.binaries) for side in sides]
    old, new = ([each for each in files if not any(side.is_unread(each.path) for side in coverages)] for files in every)
    before, after = (total_of(files) if files else Sizes(0, 0, 0, 0, 0, 0) for files in (old, new))
    if not (old or new) or (before.flash is None and after.flash is None):
        return SizeTable([], [], "")
    rows = [[label, _figures(was, now)] for label, was, now in zip(LABELS.values(), before, after, strict=True)]
    notes = ["These leave out the files that did not read in full on either side."] * ([old, new] != every)
    if any(each.kind is None for each in old + new):
        notes.append("codegendb 0.1 stored no sizes.")
    changes = [
        f"{label} {now - was:+,}"
        for label, was, now in (("flash", before.flash, after.flash), ("RAM", before.ram, after.ram))
        if was is not None and now is not None and was != now
    ]
    headline = f" In bytes: {', '.join(changes)}." if changes else ""
    return SizeTable([["bytes", _subject(new or old)], *rows], notes, headline)


def _figures(old: int | None, new: int | None) -> str:
    if old is not None and new is not None:
        return growth(old, new)
    return " -> ".join("unknown" if each is None else f"{each:,}" for each in (old, new))


def _subject(files: list[SizedFile]) -> str:
    if len(files) == 1:
        return code(files[0].path)
    return counted(len(files), "object" if files[0].kind == "object" else "linked file")
