"""The `size` rule."""

from collections import Counter
from collections.abc import Iterator
from typing import Final

from codegendb.model.errors import CodegendbError
from codegendb.queries.diff.identity import stable_path
from codegendb.queries.diff.wording import counted, growth
from codegendb.queries.rules.findings import Breach, Outcome
from codegendb.queries.rules.parse import Rule
from codegendb.queries.rules.scope import Scope, matches
from codegendb.queries.rules.subject import Subject
from codegendb.queries.sizes import LABELS, SizedFile, binaries_of, counted_files, without_sizes
from codegendb.queries.snapshots import Snapshot

# By the word in a key, the field of `Sizes` that it limits.
_FIGURES: Final = {"flash": "flash", "ram": "ram", "file": "file_bytes"}
_SECTIONS: Final = """SELECT path, section, iif(address ISNULL, file_size, memory_size) FROM main.sections
WHERE snapshot = ?"""


def limits_growth(rule: Rule) -> bool:
    return rule.kind == "size" and any(rule.settings[f"max_{word}_growth"] is not None for word in _FIGURES)


def without_growth(rule: Rule) -> Rule | None:
    """What is left of the rule where there is nothing to compare with."""
    settings = rule.settings | {f"max_{word}_growth": None for word in _FIGURES}
    has_limit = any(value is not None for key, value in settings.items() if key.startswith("max_"))
    return Rule(rule.kind, rule.name, settings) if has_limit else None


def check_size(subject: Subject, rule: Rule) -> Outcome:
    scope = Scope(rule)
    files = _files(subject, subject.snapshot, scope)
    paths = [spelling for each in files for spelling in (each.path, stable_path(each.path))]
    for pattern in () if subject.is_base else rule.settings["path"]:
        if not matches(paths, [pattern]):
            raise CodegendbError(f"no binary matches path {pattern!r}")
    if not files:
        raise CodegendbError("it covers no binary")
    files = [each for each in files if each.kind is not None]  # the others are reported as unread
    breaches = [breach for each in files for breach in _over_budget(rule, each)]
    if rule.settings["section"]:
        breaches += _sections_over_budget(subject, rule, files)
    if limits_growth(rule):
        breaches += _grown(subject, rule, files, _files(subject, subject.earlier, scope))
    return Outcome(_covered(rule, files), sorted(breaches, key=Breach.order))


def _files(subject: Subject, snapshot: Snapshot, scope: Scope) -> list[SizedFile]:
    files = [each for each in binaries_of(subject.connection, snapshot.name) if scope.has_path(each.path)]
    whole = "SELECT path FROM main.files WHERE snapshot = ? AND status = 'ok'"
    read = {path for (path,) in subject.connection.execute(whole, (snapshot.name,))}
    if any(each.kind is None and each.path in read for each in files):
        raise without_sizes("the rule", snapshot.name)
    return files if scope.names_paths else counted_files(files)


def _over_budget(rule: Rule, file: SizedFile) -> Iterator[Breach]:
    for word, field in _FIGURES.items():
        limit, size = rule.settings[f"max_{word}"], getattr(file.sizes, field)
        if limit is not None and size is None:
            yield Breach(file.path, None, f"{LABELS[field]}: not known, as the file has no segments", word)
        elif limit is not None and size > limit:
            yield Breach(file.path, None, _excess(LABELS[field], size, limit), word)


def _sections_over_budget(subject: Subject, rule: Rule, files: list[SizedFile]) -> list[Breach]:
    """All of a file's sections that match count together."""
    patterns, limit, paths = rule.settings["section"], rule.settings["max_bytes"], {each.path for each in files}
    sizes, names = Counter[str](), set[str]()
    for path, section, size in subject.connection.execute(_SECTIONS, (subject.snapshot.name,)):
        if path in paths and matches([section], patterns):
            sizes[path] += size
            names.add(section)
    for pattern in patterns if files and not subject.is_base else ():
        if not matches(names, [pattern]):
            raise CodegendbError(f"no section matches {pattern!r}")
    label = " and ".join(patterns)
    return [Breach(path, None, _excess(label, size, limit), "section") for path, size in sizes.items() if size > limit]


def _grown(subject: Subject, rule: Rule, files: list[SizedFile], earlier: list[SizedFile]) -> Iterator[Breach]:
    """A new file grows from nothing."""
    before = {stable_path(each.path): each for each in earlier} | {each.path: each for each in earlier}
    for file in files:
        old = before.get(file.path) or before.get(stable_path(file.path))
        for word, field in _FIGURES.items():
            limit, label = rule.settings[f"max_{word}_growth"], LABELS[field]
            first, last = 0 if old is None else getattr(old.sizes, field), getattr(file.sizes, field)
            if limit is not None and (first is None or last is None):
                which = subject.earlier if first is None else subject.snapshot
                yield Breach(file.path, None, f"{label}: its size in {which.name} is not known", f"{word} growth")
            elif limit is not None and last - first > limit:
                figures = f"{last:,} bytes in a new file" if old is None else f"{growth(first, last)} bytes"
                yield Breach(file.path, None, f"{label}: {figures}, over {limit:+,}", f"{word} growth")


def _excess(label: str, size: int, limit: int) -> str:
    return f"{label}: {size:,} bytes, {size - limit:,} over {limit:,}"


def _covered(rule: Rule, files: list[SizedFile]) -> str:
    """With how near the largest file is to each budget."""
    nearest = [
        f"{LABELS[field]} {max(getattr(each.sizes, field) or 0 for each in files):,} of {limit:,}"
        for word, field in _FIGURES.items()
        if files and (limit := rule.settings[f"max_{word}"]) is not None
    ]
    return "; ".join([counted(len(files), "file"), *nearest])
