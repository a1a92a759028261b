"""What a report says, in order, whatever its format. In all its prose, names and code stand between backticks."""

import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest
from typing import Final

from codegendb.queries.contents.loader import Loader
from codegendb.queries.contents.totals import IR, MACHINE_CODE, Total, Totals, code_of
from codegendb.queries.diff.coverage import coverage_of, read_on_both_sides
from codegendb.queries.diff.data import MORE_THAN_PADDING
from codegendb.queries.diff.groups import shifts
from codegendb.queries.diff.records import Change, Diff, FileChange, SectionChange, Side, Status
from codegendb.queries.report import summaries
from codegendb.queries.report.items import Section, item_of, name_of, once_each
from codegendb.queries.report.size_table import region_table, share_table, size_table, stack_table
from codegendb.queries.text.wording import code, counted, cut, growth, listed

RUNNING_TITLE: Final = "Changes in code that runs"
_ALERT_TITLES: Final = ("Alerts", "Alerts in data")
_FILE_TITLES: Final = ("Files", "Alerts in files")
# The sections that a reader who has time for few should see, in that order.
LEADING_TITLES: Final = (RUNNING_TITLE, _FILE_TITLES[1], *_ALERT_TITLES, summaries.BALANCE_TITLE)
_LISTS: Final = {
    Status.ADDED: "Added",
    Status.REMOVED: "Removed",
    Status.RENAMED: "Renamed or moved",
    Status.UNKNOWN: "Unknown",
}


@dataclass
class ReportOutline:
    title: str
    verdict: str
    sections: list[Section]
    closing: str | None = None


def outline_of(connection: sqlite3.Connection, diff: Diff, top: int, is_brief: bool = False) -> ReportOutline:
    """A brief one leaves out unchanged figures, lists no function twice, and only counts minor changes."""
    title = f"{code(diff.old.snapshot.name)} -> {code(diff.new.snapshot.name)}"
    if diff.function is not None:
        unit = "Bytes" if diff.symbols else "Instructions"
        changes = once_each(diff.functions + diff.symbols)
        items = [item_of(change)._replace(hunks=change.hunks or ()) for change in changes]
        sections = [Section(each.change.status.capitalize(), items=[each], unit=unit) for each in items]
        return ReportOutline(title, f"{code(diff.function)}: {_verdict(diff)}", sections)
    functions, symbols = (
        [each for each in once_each(changes) if diff.counts(each)] for changes in (diff.functions, diff.symbols)
    )
    by_status = defaultdict(list)
    for change in functions:
        by_status[change.status].append(change)
    changed = by_status[Status.CHANGED]
    data = sorted([each for each in symbols if each.entry.kind == "data"], key=lambda each: -abs(each.byte_growth))
    large = [each for each in data if abs(each.byte_growth) >= MORE_THAN_PADDING]
    sizes = size_table(diff, is_brief)
    alerts = [_alerts(changed, top, _ALERT_TITLES[0], "Instructions"), _alerts(large, top, _ALERT_TITLES[1], "Bytes")]
    hottest, minor, small = _hottest(diff, functions, top), by_status[Status.MINOR], data[len(large) :]
    shifted = shifts(changed)
    told = {id(change) for each in shifted for change in each.changes}
    movers, files = [each for each in changed if id(each) not in told], _files(diff, top)
    if is_brief:
        listed_above = {id(item.change) for each in (hottest, *alerts) for item in each.items}
        movers, large = ([each for each in group if id(each) not in listed_above] for group in (movers, large))
        for section in alerts:
            section.items = [
                item._replace(causes=list(dict.fromkeys(item.causes + item_of(item.change).causes)))
                for item in section.items
            ]
    regions = region_table(diff, is_brief)
    totals = [_totals(connection, diff, is_brief), Section("Size", sizes.notes, sizes.rows)]
    candidates = [
        _compared(diff, is_brief),
        _coverage(diff, top),
        *summaries.balance_sections(changed, top),
        Section("Regions", table=regions),
        Section("Stack", table=stack_table(diff, is_brief)),
        *[each for each in totals if each.notes or not (is_brief and regions)],  # the regions say the same
        *_shares(diff, top, ["library"] if is_brief else ["library", "object", "folder"]),
        hottest,
        *([files] if files.is_warning else []),
        *alerts,
        *_movers(movers, top),
        summaries.share_section([] if is_brief else changed, top),
        _list("Top movers in data", large, top, unit="Bytes"),
        summaries.shift_section(shifted, top),
        summaries.rewrite_section(Loader(connection), [] if is_brief and len(movers) <= top else changed, top),
        *(_list(heading, by_status[status], top) for status, heading in _LISTS.items()),
        _list("Data", small, top, unit="Bytes"),
        _list("Aliases and imports", once_each(_other_symbols(diff)), top, unit="Bytes"),
        *([] if files.is_warning else [files]),
        _sections(diff, top, is_brief),
        _list("Minor", [] if is_brief else minor, top),
        _only_in_copies(diff, top),
    ]
    sections = [each for each in candidates if each.notes or each.table or each.items or each.patterns or each.left_out]
    shown = {id(item.change) for each in sections for item in (*each.items, *(one.example for one in each.patterns))}
    shown.update(map(id, minor if is_brief else []))  # the verdict counts them
    shown.update(id(change) for each in shifted[:top] for change in each.changes)
    left_out = [
        counted(count, noun)
        for changes, noun in ((diff.functions, "function"), (diff.symbols, "symbol"))
        if (count := sum(id(change) not in shown for change in once_each(changes)))
    ]
    closing = f"Left out: {listed(left_out)}. `--format json` and `--format html` list them all." if left_out else None
    return ReportOutline(title, _verdict(diff) + sizes.headline, sections, closing)


def _verdict(diff: Diff) -> str:
    if diff.is_of_data:
        statuses = Counter(each.status.value for each in diff.symbols if diff.counts(each))
        if not statuses:
            return f"No change in {counted(diff.unchanged, 'data symbol')}."
        statuses += Counter(unchanged=diff.unchanged)
        return ", ".join(f"{count:,} {status}" for status, count in statuses.items()) + "."
    counts = diff.summary
    total = sum(counts.values())
    data = sum(each.entry.kind == "data" for each in diff.symbols if diff.counts(each))
    others = {"data symbol": data, "other symbol": len(_other_symbols(diff))}
    rest = "".join(f" {counted(count, noun)} {_differ(count)}." for noun, count in others.items() if count)
    if sections := sum(bool(each.causes) for each in _sections_once(diff)):
        rest += f" Other bytes changed in {counted(sections, 'section')}."
    if files := len(_files_once(diff)):
        rest += f" The headers of {counted(files, 'file')} differ."
    if in_copies := len(_in_copies_alone(diff)):
        rest += f" {counted(in_copies, 'change')} only in copies."
    if unread := sum(problem.status != "skipped" for problem in diff.new.problems):
        rest += f" {counted(unread, 'file')} did not read in full."
    if diff.unread_changes:
        rest += f" Code that was not read may have changed in {counted(len(diff.unread_changes), 'file')}."
    if listings := diff.data_not_shown:
        rest += f" Whether data changed is not known: {counted(len(listings), 'file')} can show only code."
    if total == diff.unchanged:
        lead = "The same instructions" if listings else "No change"
        return f"{lead} in {counted(total, 'function')}.{rest}"
    figures = ", ".join(f"{count:,} {status}" for status, count in counts.items() if count and status != "unchanged")
    if diff.function is not None and not diff.unchanged:
        return f"{figures}."
    return f"{figures}; {diff.unchanged:,} of {counted(total, 'function')} unchanged.{rest}"


def _other_symbols(diff: Diff) -> list[Change]:
    """Leaves out the aliases that only came or went with their functions."""
    functions = {(each.path, each.name, each.status) for each in diff.functions if not (each.old and each.new)}
    others = [each for each in diff.symbols if each.entry.kind != "data" and diff.counts(each)]
    return [each for each in others if (each.path, each.entry.value, each.status) not in functions]


def _in_copies_alone(diff: Diff) -> list[Change]:
    changes = once_each(diff.functions + [each for each in diff.symbols if each.entry.kind == "data"])
    return [each for each in changes if not diff.counts(each)]


def _only_in_copies(diff: Diff, top: int) -> Section:
    """Inline functions come and go among objects with most edits, so only what changed has an entry of its own."""
    changes = _in_copies_alone(diff)
    section = _list("Only in copies", [each for each in changes if each.status is Status.CHANGED], top, unit="Size")
    if others := dict.fromkeys(code(name_of(each), 100) for each in changes if each.status is not Status.CHANGED):
        section.notes.append(f"Added, removed, moved or minor: {listed(list(others))}.")
    if changes:
        section.notes.append(
            "No file that counts shows these. The linker dropped the code, took it from elsewhere, or has not run."
        )
    return section


def _sections_once(diff: Diff) -> list[SectionChange]:
    """A copy's are listed only for unexplained bytes that the file which stands for it does not show."""
    unexplained = {each.path for each in diff.sections if each.causes}
    return [each for each in diff.sections if each.copy_of is None or (each.causes and each.copy_of not in unexplained)]


def _shares(diff: Diff, top: int, kinds: list[str]) -> Iterator[Section]:
    for kind in kinds:
        changes = [each for each in diff.shares if each.kind == kind]
        yield Section(f"By {kind}", table=share_table(changes[:top]), left_out=len(changes[top:]))


def _sections(diff: Diff, top: int, is_brief: bool) -> Section:
    """Lists the sections with bytes that nothing explains, and then, unless it `is_brief`, those whose sizes changed
    most.
    """
    changes = [each for each in _sections_once(diff) if each.causes or not is_brief]
    ranked = sorted(changes, key=lambda each: (not each.causes, -abs((each.new_size or 0) - (each.old_size or 0))))
    rows = [
        [
            code(each.path),
            code(each.section),
            *("" if size is None else f"{size:,}" for size in (each.old_size, each.new_size)),
            "; ".join(cause.text for cause in each.causes),
        ]
        for each in ranked[:top]
    ]
    table = [["File", "Section", "Old bytes", "New bytes", "Note"], *rows] if rows else []
    return Section("Sections", table=table, left_out=len(ranked) - len(rows))


def _differ(count: int) -> str:
    return "differs" if count == 1 else "differ"


def _compared(diff: Diff, is_brief: bool) -> Section:
    before, after = _description(diff.old), _description(diff.new)
    rows = [[key, before.get(key, ""), after.get(key, "")] for key in before | after]
    if is_brief:  # the title names the snapshots
        rows = [row for row in rows if row[1] != row[2] and row[0] not in ("snapshot", "taken")]
    return Section("Compared", table=[["", "old", "new"], *rows] if rows else [])


def _description(side: Side) -> dict[str, str]:
    snapshot = side.snapshot
    producers = [name for name, _ in Counter(file.producer for file in side.files if file.producer).most_common()]
    found = {
        "snapshot": snapshot.name,
        "series": snapshot.series,
        "taken": snapshot.created_at[:19].replace("T", " ") + " UTC",
        **{f"label {key}" if key != "commit" else key: value for key, value in list(snapshot.labels.items())[:20]},
        **{f"compiler {n}" if n > 1 else "compiler": cut(name, 70) for n, name in enumerate(producers[:4], 1)},
        **({"shards": side.shards} if side.shards else {}),
        "files": f"{len(side.files):,}" + (f" ({len(side.problems):,} not read in full)" if side.problems else ""),
    }
    return {cut(key, 40).replace("`", "'"): cut(value, 200).replace("`", "'") for key, value in found.items()}


def _coverage(diff: Diff, top: int) -> Section:
    lasting = set(diff.old.problems) & set(diff.new.problems)
    rows = [
        [code(each.path, 200), each.status, "both" if each in lasting else name, cut(each.message, 200)]
        for name, side in (("new", diff.new), ("old", diff.old))
        for each in side.problems
        if name == "new" or each not in lasting
    ]
    rows.sort(key=lambda row: (row[2] == "both", row[1] == "skipped"))
    section = Section("Coverage", left_out=max(len(rows) - top, 0), is_warning=bool(rows))
    if rows:
        section.table = [["file", "status", "in", "reason"], *rows[:top]]
    for name, side, other in (("new", diff.new, diff.old), ("old", diff.old, diff.new)):
        coverage = coverage_of(other)
        if lone := [code(file.path, 100) for file in side.files if not coverage.has(file.path)]:
            section.notes.append(f"{counted(len(lone), 'file')} only in the {name} snapshot: {listed(lone)}.")
    stand_ins = defaultdict(list)
    for file in diff.old.stand_ins:
        stand_ins[file.snapshot].append(code(file.path, 100))
    for snapshot, paths in stand_ins.items():
        section.notes.append(f"Compared with {code(snapshot)}, the last snapshot that read it: {listed(paths)}.")
    if diff.unread_changes:
        paths = [code(path, 100) for path in diff.unread_changes]
        section.notes.append(f"The bytes changed, and not all of the code was read: {listed(paths)}.")
        section.is_warning = True
    if listings := [code(path, 100) for path in diff.data_not_shown]:
        section.notes.append(f"A listing does not show strings, constants or variables: {listed(listings)}.")
        section.is_warning = True
    return section


def _totals(connection: sqlite3.Connection, diff: Diff, is_brief: bool) -> Section:
    section = Section("Totals")
    before, after = diff.old.totals, diff.new.totals
    read = read_on_both_sides(diff.old, diff.new)
    if any(each.status is Status.UNKNOWN for each in diff.functions) and read != (diff.old.measured, diff.new.measured):
        before, after = map(Totals(connection).of, read)
        if before or after:
            section.notes.append("These leave out the files that did not read in full on either side.")
    if unmeasured := [code(path, 100) for path in sorted(diff.old.unmeasured | diff.new.unmeasured)]:
        section.notes.append(f"Only one side has linked files, so these count the objects of {listed(unmeasured)}.")
    for name in (MACHINE_CODE, IR):
        if name in before or name in after:
            old, new = before.get(name, Total()), after.get(name, Total())
            pairs = [
                (old.functions, new.functions),
                (old.instructions, new.instructions),
                (old.bytes or 0, new.bytes or 0),
            ]
            cells = ["" if is_brief and was == now else growth(was, now) for was, now in pairs]
            cells[-1] = cells[-1] if old.bytes or new.bytes else ""
            section.table += [[name, *cells]] if any(cells) else []
    if section.table:
        rows = [["", "functions", "instructions", "bytes"], *section.table]
        kept = [column for column in zip(*rows, strict=True) if any(column[1:])]
        section.table = [list(row) for row in zip(*kept, strict=True)]
    return section


def _list(title: str, changes: list[Change], top: int, unit: str = "Instructions") -> Section:
    items = [item_of(change) for change in changes[:top]]
    return Section(title, items=items, left_out=len(changes) - len(items), unit=unit)


def _hottest(diff: Diff, functions: list[Change], top: int) -> Section:
    if diff.weighing is None:
        return Section("")
    snapshot, profiles, is_carried = diff.weighing
    changes = [each for each in functions if each.status is not Status.MINOR and each.status is not Status.RENAMED]
    section = _list(RUNNING_TITLE, [each for each in changes if each.weight or each.old_weight], top)
    section.items = [item._replace(causes=item.causes or [item.change.status.value]) for item in section.items]
    source = (
        f"{'profile' if len(profiles) == 1 else 'the largest share in'} {listed([code(name) for name in profiles])}"
    )
    section.notes.append(
        f"Weights are {'from ' * (len(profiles) == 1)}{source}"
        + (f", carried over from snapshot {code(snapshot)}." if is_carried else ".")
    )
    if not section.items and not section.left_out:
        section.notes.append("No function that changed has a sample there.")
    if unknown := sum(each.weight is None for each in changes):
        section.notes.append(f"It says nothing of {unknown:,} of the {counted(len(changes), 'function')} that differ.")
    return section


def _alerts(changed: list[Change], top: int, title: str, unit: str) -> Section:
    """Each kind of alert takes its turn, so that a common one hides no other."""
    kinds = defaultdict(list)
    for change in changed:
        for cause in change.alerts:
            kinds[cause.pattern].append(change)
    in_turn = {id(change): change for turn in zip_longest(*kinds.values()) for change in turn if change}
    section = _list(title, list(in_turn.values()), top, unit)
    section.is_warning = True
    section.items = [item._replace(causes=[cause.text for cause in item.change.alerts]) for item in section.items]
    if section.left_out:
        counts = [f"{pattern} ({len(changes):,})" for pattern, changes in kinds.items()]
        section.notes.append(f"In all: {listed(counts, 8)}.")
    return section


def _movers(changed: list[Change], top: int) -> Iterator[Section]:
    by_code = {name: [each for each in changed if code_of(each.entry.kind) == name] for name in (MACHINE_CODE, IR)}
    for name, changes in by_code.items():
        largest = sorted(changes, key=lambda each: -abs(each.growth))
        yield _list(f"Top movers in {name}" if all(by_code.values()) else "Top movers", largest, top)


def _files(diff: Diff, top: int) -> Section:
    """A copy is listed only for what the file that stands for it does not show."""
    changes = _files_once(diff)
    rows = [[code(each.path, 200), cause.text] for each in changes[:top] for cause in each.causes]
    has_alerts = any(each.alerts for each in changes)
    table = [["File", "Change"], *rows] if rows else []
    return Section(_FILE_TITLES[has_alerts], table=table, left_out=len(changes[top:]), is_warning=has_alerts)


def _files_once(diff: Diff) -> list[FileChange]:
    shown = {(each.path, cause) for each in diff.files for cause in each.causes}
    return [each for each in diff.files if not all((each.copy_of, cause) in shown for cause in each.causes)]
