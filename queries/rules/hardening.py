"""The `hardening` rule, and what it asks of whole binaries."""

import json
from collections.abc import Iterator
from typing import Any, Final, NamedTuple

from codegendb.model.errors import CodegendbError
from codegendb.model.spellings import can_be_fortified, is_windows
from codegendb.model.symbol_versions import version_of
from codegendb.queries.contents.protections import PROTECTIONS
from codegendb.queries.contents.stored import File
from codegendb.queries.rules.findings import Breach, Outcome
from codegendb.queries.rules.parse import FILE_PROTECTIONS, Rule
from codegendb.queries.rules.properties import Properties
from codegendb.queries.rules.protections import check_functions
from codegendb.queries.rules.scope import NoMatch, Scope
from codegendb.queries.rules.subject import Subject
from codegendb.queries.rules.unread import not_stored
from codegendb.queries.running import named
from codegendb.queries.text.wording import counted, listed


class _Binary(NamedTuple):
    file: File
    facts: dict[str, Any]  # its row of the `file-hardening` query

    @property
    def lacks_format_3(self) -> bool:
        """Returns whether it is linked, and yet the facts that came with format 3 were not read."""
        return bool(self.file.is_linked) and self.facts["properties"] is None


# What a file imports, and all that a static program holds, as its C library is among that.
_LIBRARY_NAMES: Final = """SELECT s.path, coalesce(s.plain_name, s.name)
FROM binaries b CROSS JOIN symbols s USING (file_id)
WHERE b.is_fortified = 0 AND (NOT s.defined OR b.kind = 'executable' AND b.needed = '[]')"""


def check_hardening(subject: Subject, rule: Rule) -> Outcome:
    of_files = [each for each in rule.settings["require"] if each in FILE_PROTECTIONS]
    of_functions = [each for each in rule.settings["require"] if each not in FILE_PROTECTIONS]
    parts = [check_functions(subject, rule, of_functions)] if of_functions else []
    if of_files or rule.settings["max_version"]:
        binaries = _binaries(subject, rule)
        breaches = [breach for protection in of_files for breach in _lacking(subject, binaries, protection)]
        parts.append(Outcome(counted(len(binaries), "file"), breaches))
        parts += [_versions(subject, binaries, rule.settings["max_version"])] if rule.settings["max_version"] else []
    return Outcome(", ".join(part.covered for part in parts), [each for part in parts for each in part.breaches])


def _binaries(subject: Subject, rule: Rule) -> list[_Binary]:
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
    files = {file.path: file for file in subject.side.files}
    return [_Binary(files[row["path"]], row) for row in rows]


def _lacking(subject: Subject, binaries: list[_Binary], protection: str) -> list[Breach]:
    if protection in PROTECTIONS:
        verdicts = list(_by_column(binaries, protection))
    elif protection == "fortify":
        verdicts = list(_by_calls(subject, binaries))
    else:
        properties = Properties(subject.connection)
        files = [each.file for each in binaries if properties.possible(each.file, protection)]
        verdicts = [properties.breach(file, protection) for file in files]
    if not (verdicts or subject.is_base):
        raise CodegendbError(f"{protection} applies to none of these files")
    return [each for each in verdicts if each is not None]


def _by_column(binaries: list[_Binary], protection: str) -> Iterator[Breach | None]:
    """Yields a breach or None for each file to which the protection applies."""
    shown = PROTECTIONS[protection]
    for each in binaries:
        value = each.facts[shown.column]
        if shown.is_of_format_3 and each.lacks_format_3:
            yield not_stored(each.file.path, "its segments and relocations")
        elif value is not None:
            yield None if value in shown.passing else Breach(each.file.path, None, shown.breach, protection)


def _by_calls(subject: Subject, binaries: list[_Binary]) -> Iterator[Breach | None]:
    """Yields a breach or None for each file that can be fortified.

    A file that uses nothing with a checked form passes.
    """
    unchecked = {path: name for path, name in subject.connection.execute(_LIBRARY_NAMES) if can_be_fortified(name)}
    for file, facts in binaries:
        if facts["is_fortified"] is not None:
            name = unchecked.get(file.path)
            text = f"calls no fortified function, though it uses {name}"
            yield None if name is None else Breach(file.path, None, text, "fortify")
        elif subject.stripped.get(file.path) and not is_windows(file.target):
            yield Breach(file.path, None, "is stripped and static, so it cannot be seen to be fortified", "fortify")


def _versions(subject: Subject, binaries: list[_Binary], limits: tuple[str, ...]) -> Outcome:
    breaches = [not_stored(each.file.path, "the versions that it needs") for each in binaries if each.lacks_format_3]
    is_whole, highest = not (breaches or subject.is_base), []
    needs = [(file.path, name) for file, facts in binaries for name in json.loads(facts["needed_versions"] or "[]")]
    for limit in limits:
        most = version_of(limit)
        in_family = [(path, name) for path, name in needs if version_of(name).family == most.family]
        if most.numbers and is_whole and not in_family:
            raise NoMatch(f"no file needs a version of {most.family}")
        for path, name in in_family:
            if version_of(name) > most:
                # A higher version is another breach, which the base's does not excuse.
                breaches.append(Breach(path, None, f"needs {name}, over {limit}", name))
        # Nothing says which release first had a version with no number, such as GLIBC_ABI_DT_RELR.
        breaches += [
            Breach(path, None, f"needs {name}, which may be over {limit}: add it to `max_version` if it is not", name)
            for path, name in needs
            if name.startswith(f"{most.family}_") and not version_of(name).numbers and name not in limits
        ]
        if most.numbers and in_family:
            highest.append(f"{max((name for _, name in in_family), key=version_of)} of {limit}")
    return Outcome(f"needing at most {listed(highest)}", breaches)
