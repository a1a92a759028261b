"""The rules on what code asks of the processor: `baseline` and `vectorised`."""

from collections.abc import Iterator
from typing import Any, Final, NamedTuple

from codegendb.model.targets import TARGETS
from codegendb.model.targets.base import RECIPE_OF_LATE_EXTENSIONS
from codegendb.queries.contents.loader import Loader
from codegendb.queries.contents.stored import Entry, File
from codegendb.queries.diff.facts import facts_of
from codegendb.queries.diff.sentences import width_in_words
from codegendb.queries.rules.findings import Breach, Outcome, breach_by
from codegendb.queries.rules.parse import Rule
from codegendb.queries.rules.scope import NoMatch
from codegendb.queries.rules.subject import Subject
from codegendb.queries.running import named
from codegendb.queries.text.wording import counted, listed

_HELD_TO: Final = """-- :allow = ''
WITH
-- include _baseline
SELECT h.file_id, h.isa, h.baseline, h.extensions, (SELECT extension FROM encodings e
  WHERE e.isa = h.isa AND e.size NOT NULL AND NOT instr(h.extensions, ',' || e.extension || ',')
    AND f.format = 'assembly' AND h.baseline IS NOT f.baseline)
FROM held_to h CROSS JOIN files f USING (file_id)"""


class _Held(NamedTuple):
    """What a file is held to."""

    file_id: int
    isa: str
    baseline: str
    extensions: str  # all that it may use, with commas between
    unseen: str | None  # an extension that it may not use, and that its assembly would not show


def check_baseline(subject: Subject, rule: Rule) -> Outcome:
    chosen = subject.by_shown_name(rule)
    files = {entry.file.file_id: entry.file for entry in chosen.values()}
    given = {"level": rule.settings["level"] or 1, "allow": ",".join(rule.settings["allow"]), "path": "*"}
    held = [_Held(*row) for row in named.parse("held", _HELD_TO).run(subject.connection, given) if row[0] in files]
    baselines, level = sorted({each.baseline for each in held}), rule.settings["level"]
    if level is not None and level not in baselines:
        isas = listed(sorted({each.isa for each in held}))
        raise NoMatch(f"level {level!r} is for the instruction set of no file that it covers: they hold {isas}")
    options = {"dispatched": int(not rule.settings["allow_dispatch"]), "limit": -1, "copies": 1}
    breaches = [
        _above(entry, row)
        for row in named.find("above-baseline").run(subject.connection, given | options).dicts()
        if (entry := chosen.get((row["path"], row["function"])))
    ]
    breaches += [breach for each in held for breach in _not_shown(files[each.file_id], each)]
    return Outcome(f"{counted(len(chosen), 'function')}, within {listed(baselines)}", breaches)


def _not_shown(file: File, held: _Held) -> Iterator[Breach]:
    if held.unseen:
        yield Breach(file.path, None, f"assembly does not show what needs {held.unseen}: check its object", held.unseen)
    is_old = file.recipe < RECIPE_OF_LATE_EXTENSIONS and held.isa in TARGETS
    if is_old and not set(TARGETS[held.isa].late_extensions) <= set(held.extensions.split(",")):
        text = "cannot be checked, as an earlier release did not store all that its code needs: ingest it again"
        yield Breach(file.path, None, text, is_unread=True)


def _above(entry: Entry, row: dict[str, Any]) -> Breach:
    if row["extension"] != "unknown":
        return breach_by(entry, f"needs {row['extension']}, as in {row['example']}", row["extension"], row["idx"])
    breach = breach_by(
        entry, f"cannot be checked, as it is not known what this needs: {row['example']}", idx=row["idx"]
    )
    return breach._replace(is_unread=True)


def check_vectorised(subject: Subject, rule: Rule) -> Outcome:
    chosen = subject.select(rule, (entry for entry in subject.functions if entry.parent is None))
    loader, least, breaches = Loader(subject.connection), rule.settings["min_bits"], []
    for entry in chosen:
        facts = facts_of(subject.connection, entry.function_id, loader.function(entry.function_id))
        if not facts.vector_bits:
            breaches.append(breach_by(entry, "is not vectorised", amount=0))
        elif facts.loops and not facts.vector_loops:
            breaches.append(breach_by(entry, "none of its loops is vectorised", amount=-1))
        elif facts.vector_bits < least:
            text = f"its vectors are {width_in_words(facts.vector_bits)}, under {least}"
            breaches.append(breach_by(entry, text, amount=-facts.vector_bits))
    return Outcome(counted(len(chosen), "function"), breaches)
