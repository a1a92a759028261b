"""The `growth` rule."""

from collections import defaultdict
from collections.abc import Iterator

from codegendb.model.errors import CodegendbError
from codegendb.queries import stored
from codegendb.queries.diff.identity import stable_path
from codegendb.queries.diff.pairing import coverage_of
from codegendb.queries.diff.wording import counted, growth
from codegendb.queries.rules.findings import Breach, Outcome, breach_by
from codegendb.queries.rules.parse import Rule
from codegendb.queries.rules.scope import Scope
from codegendb.queries.rules.subject import Subject
from codegendb.queries.stored import Entry
from codegendb.queries.totals import Total, code_of


def check_growth(subject: Subject, rule: Rule) -> Outcome:
    scope, per = Scope(rule, subject.graph.other_names), rule.settings["per"]
    chosen = scope.select(subject.functions)
    if rule.settings["max_bytes"] is not None and all(entry.size is None for entry in chosen):
        raise CodegendbError("max_bytes needs binaries or listings: none of these functions has a size in bytes")
    if per == "function":
        pairs = [(old, new) for old, new in subject.comparison.function_pairs() if scope.has(new)]
        breaches = [breach_by(new, text) for old, new in pairs for text in _excess(rule, _total(old), _total(new))]
        return Outcome(counted(len(chosen), "function"), sorted(breaches, key=Breach.order))

    earlier = [
        each for each in stored.functions_of(subject.connection, subject.comparison.old.files) if scope.has(each)
    ]
    coverages = (coverage_of(subject.comparison.old), coverage_of(subject.side))
    sums: list[defaultdict[tuple[str, str], Total]] = [defaultdict(Total), defaultdict(Total)]
    for totals, entries in zip(sums, (earlier, chosen), strict=True):
        for entry in entries:
            if not any(coverage.is_unread(entry.file.path) for coverage in coverages):
                key = (stable_path(entry.file.path) if per == "file" else "", code_of(entry.kind))
                totals[key] = totals[key].plus(_total(entry))
    before, after = sums
    # A new file has no size to grow from, and counts towards a total.
    keys = [key for key in after if per == "total" or key in before]
    breaches = [
        Breach(key[0] or None, None, f"{key[1]}: {text}")
        for key in keys
        for text in _excess(rule, before[key], after[key])
    ]
    figures = [f"{key[1]}: {growth(before[key].instructions, after[key].instructions)} instructions" for key in keys]
    return Outcome(
        counted(len(keys), "file") if per == "file" else "; ".join(figures) or "no file read on both sides",
        breaches,
    )


def _total(entry: Entry) -> Total:
    return Total(1, entry.instructions, entry.size)


def _excess(rule: Rule, old: Total, new: Total) -> Iterator[str]:
    percent, instructions, size = (rule.settings[key] for key in ("max_percent", "max_instructions", "max_bytes"))
    if new.instructions < rule.settings["min_instructions"]:
        return
    grown, figures = new.instructions - old.instructions, f"{growth(old.instructions, new.instructions)} instructions"
    if percent is not None and grown * 100 > percent * old.instructions:
        yield f"{figures}, over {percent:+}%"
    elif instructions is not None and grown > instructions:
        yield f"{figures}, over {instructions:+,}"
    if size is not None and (new.bytes or 0) - (old.bytes or 0) > size:
        yield f"{growth(old.bytes or 0, new.bytes or 0)} bytes, over {size:+,}"
