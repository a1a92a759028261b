"""Checks the `match` rule."""

from codegendb.queries.rules.findings import Breach, Outcome, at_instruction, breach_by, left_of
from codegendb.queries.rules.parse import Rule
from codegendb.queries.rules.scope import NoMatch
from codegendb.queries.rules.subject import Subject
from codegendb.queries.text.wording import counted


def check_match(subject: Subject, rule: Rule) -> Outcome:
    from codegendb.queries.search.finding import Finder

    pattern, limit = rule.settings["pattern"], rule.settings["max_count"]
    fitting = [each for each in subject.functions if any(form.fits(each.kind) for form in pattern.forms)]
    if not fitting:
        raise NoMatch("its pattern is for none of the snapshot's code")
    entries = {each.function_id: each for each in subject.select(rule, fitting)}
    files = list({each.file.file_id: each.file for each in entries.values()}.values())
    with Finder(subject.connection, subject.snapshot.name, files, subject.opcodes_of, entries) as finder:
        functions = finder.find(pattern) if files else []
        found = sorted((each.function_id, match[0]) for each in functions for match in each.matches)
    breaches = [
        breach_by(entries[each], "cannot be checked, as too little is known of what it does")._replace(is_unread=True)
        for each in sorted(finder.undecided)
        if not entries[each].unexpanded  # which `unread.py` reports
    ]
    if limit and len(found) > limit:
        breaches.append(Breach(None, None, f"{len(found):,} matches, over {limit:,}", "count", amount=len(found)))
    for function_id, idx in [] if limit else found:
        text = f"matches{at_instruction(subject.connection, function_id, idx)}"
        breaches.append(breach_by(entries[function_id], text, "a match", idx))
    outcome = f"{len(found):,} found; {left_of(limit, len(found))}" if limit else "no match"
    return Outcome(f"{counted(len(entries), 'function')}, {outcome}", breaches)
