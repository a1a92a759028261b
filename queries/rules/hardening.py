"""The `hardening` rule."""

from typing import Final

from codegendb.model.errors import CodegendbError
from codegendb.model.spellings import is_windows
from codegendb.queries.rules.findings import Breach, Outcome, breach_by
from codegendb.queries.rules.parse import FILE_PROTECTIONS, Rule
from codegendb.queries.rules.scope import Scope
from codegendb.queries.rules.subject import Subject
from codegendb.queries.running import named
from codegendb.queries.text.wording import counted

# For each of `FILE_PROTECTIONS`: the column of `binaries`, the values that pass, and the breach.
_OF_FILES: Final[dict[str, tuple[str, tuple[object, ...], str]]] = {
    "pie": ("is_pie", (1,), "is not position-independent"),
    "relro": ("relro", ("partial", "full"), "has no RELRO"),
    "full_relro": ("relro", ("full",), "has no full RELRO"),
    "nx": ("is_nx", (1,), "has an executable stack"),
    "fortify": ("is_fortified", (1,), "calls no fortified function"),
}


def check_hardening(subject: Subject, rule: Rule) -> Outcome:
    of_files = [each for each in rule.settings["require"] if each in FILE_PROTECTIONS]
    of_functions = [each for each in rule.settings["require"] if each not in FILE_PROTECTIONS]
    parts = [check(subject, rule, asked) for check, asked in ((_functions, of_functions), (_files, of_files)) if asked]
    return Outcome(", ".join(part.covered for part in parts), [each for part in parts for each in part.breaches])


def _functions(subject: Subject, rule: Rule, protections: list[str]) -> Outcome:
    chosen = subject.by_shown_name(rule)
    rows = [
        row
        for row in named.find("hardening").run(subject.connection, {"copies": 1}).dicts()
        if (row["path"], row["function"]) in chosen
    ]
    breaches = []
    for protection in protections:
        # Any function can have a stack protector, so there NULL is doubt. Elsewhere it means that the ISA has none.
        known = [row for row in rows if row[protection] is not None or protection == "stack_protector"]
        if not known:
            raise CodegendbError(f"{protection} applies to none of these functions")
        words = protection.replace("_", " ")
        lacking = [row for row in known if not row[protection]]
        if rule.settings["per"] == "file":
            bare = {row["path"] for row in lacking} - {row["path"] for row in known if row[protection]}
            unsure = {row["path"] for row in lacking if row[protection] is None}
            breaches += [
                Breach(path, None, f"{_lack(path in unsure)} {words} in any function", protection)
                for path in sorted(bare)
            ]
        else:
            breaches += [
                breach_by(chosen[row["path"], row["function"]], f"{_lack(row[protection] is None)} {words}", protection)
                for row in lacking
            ]
    return Outcome(counted(len(rows), "function"), breaches)


def _lack(is_unsure: bool) -> str:
    return "cannot be seen to have a" if is_unsure else "has no"


def _files(subject: Subject, rule: Rule, protections: list[str]) -> Outcome:
    scope = Scope(rule, subject.graph.other_names)
    # These hold of a file and not of its code, so a copy is held to them too.
    of_machine_code = [each for each in subject.functions if each.kind != "llvm"]
    chosen = (
        filter(scope.has, of_machine_code)
        if subject.is_base
        else scope.select(of_machine_code, "function of machine code")
    )
    paths = {entry.file.path for entry in chosen}
    rows = [
        row
        for row in named.find("file-hardening").run(subject.connection, {"copies": 1}).dicts()
        if row["path"] in paths
        or (not row["functions"] and not rule.settings["function"] and scope.has_path(row["path"]))
    ]
    if old := next((row["path"] for row in rows if row["kind"] is None and row["path"] in paths), None):
        raise CodegendbError(f"the headers of {old} were not stored: ingest it again")
    breaches, of_windows = [], {file.path for file in subject.side.files if is_windows(file.target)}
    for protection in protections:
        column, passing, message = _OF_FILES[protection]
        known = [row for row in rows if row[column] is not None]
        lacking = [(row["path"], message) for row in known if row[column] not in passing]
        if protection == "fortify":
            lacking += [
                (row["path"], "is stripped and static, so it cannot be seen to be fortified")
                for row in rows
                if row[column] is None and subject.stripped.get(row["path"]) and row["path"] not in of_windows
            ]
        if not (known or lacking):
            raise CodegendbError(f"{protection} applies to none of these files")
        breaches += [Breach(path, None, text, protection) for path, text in lacking]
    return Outcome(counted(len(rows), "file"), breaches)
