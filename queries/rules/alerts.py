"""The `alerts` rule."""

from codegendb.queries.diff.causes import alert_kind
from codegendb.queries.diff.records import Status
from codegendb.queries.diff.wording import counted
from codegendb.queries.rules.findings import Breach, Outcome, breach_by
from codegendb.queries.rules.parse import Rule
from codegendb.queries.rules.scope import Scope
from codegendb.queries.rules.subject import Subject


def check_alerts(subject: Subject, rule: Rule) -> Outcome:
    chosen, allowed = subject.select(rule), rule.settings["allow"]
    breaches = []
    for change in subject.comparison.functions(Scope(rule, subject.graph.other_names).has):
        texts = [cause.text for cause in change.causes if cause.is_alert and alert_kind(cause) not in allowed]
        if change.status is Status.UNKNOWN and "unknown" not in allowed:
            texts.append("; ".join(["cannot be compared", *(cause.text for cause in change.causes)]))
        breaches += [breach_by(change.entry, text.replace("`", "")) for text in texts]
    for change in [] if "data" in allowed else subject.comparison.symbols(Scope(rule).has):
        breaches += [breach_by(change.entry, cause.text) for cause in change.causes if cause.is_alert]
    return Outcome(counted(len(chosen), "function"), sorted(breaches, key=Breach.order))
