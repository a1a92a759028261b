"""Finding a function by what a person would type."""

import sqlite3
from difflib import get_close_matches
from typing import Final, NamedTuple

from codegendb.model.errors import CodegendbError

_LISTED: Final = 12
_COMPARED: Final = 2000  # names whose likeness to a misspelt one is measured in full

# From the strictest reading to the loosest; the first that finds anything wins.
_READINGS: Final = (
    "name = :text",
    "demangled = :text",
    "instr(demangled, :text || '(') = 1",
    "name GLOB :text OR demangled GLOB :text",
    # Mach-O's underscore, and clones such as `f.isra.0`.
    "name = '_' || :text OR (instr(name, :text || '.') = 1 AND parent IS NULL)",
    # Without its namespace, result or template arguments.
    " OR ".join(
        f"instr(substr(' ' || demangled || '(', 1, instr(demangled || '(', '(') + 1), '{before}' || :text || '{after}')"
        for before in (" ", "::")
        for after in "(<"
    ),
)


class Found(NamedTuple):
    function_id: int
    path: str
    name: str
    demangled: str | None


class Candidates(CodegendbError):
    """A name that finds no function or too many. `choices` are lines to show under the message."""

    def __init__(self, message: str, choices: list[str]) -> None:
        super().__init__(message)
        self.choices = choices


def find_all(connection: sqlite3.Connection, text: str, path: str | None = None) -> list[Found]:
    """The functions with this symbol, demangled name or glob, in the files that `path` names or matches."""
    text = text.encode("utf-8", "surrogateescape").decode("utf-8", "backslashreplace")
    for reading in _READINGS:
        rows = connection.execute(
            f"SELECT function_id, path, name, demangled FROM functions WHERE ({reading}) ORDER BY path, name, 1",
            {"text": text},
        )
        found = [Found(*row) for row in rows]
        if chosen := [each for each in found if path is None or _is_in(connection, each.path, path)]:
            return chosen
        if found:
            raise Candidates(f"{text} is in no file that matches {path}, but is in:", _lines(found))
    raise _not_found(connection, text)


def find_one(connection: sqlite3.Connection, text: str, path: str | None = None) -> Found:
    found = find_all(connection, text, path)
    if len(found) > 1:
        raise Candidates(f"{text} names {len(found):,} functions; give a fuller name, --path or --all:", _lines(found))
    return found[0]


def _is_in(connection: sqlite3.Connection, path: str, pattern: str) -> bool:
    return path == pattern or bool(connection.execute("SELECT ? GLOB ?", (path, pattern)).fetchone()[0])


def _lines(found: list[Found]) -> list[str]:
    lines = [
        f"{each.path}: {each.name}" + (f"  {each.demangled}" if each.demangled else "") for each in found[:_LISTED]
    ]
    return lines + ([f"and {len(found) - _LISTED:,} more"] if len(found) > _LISTED else [])


def _not_found(connection: sqlite3.Connection, text: str) -> CodegendbError:
    if alias := connection.execute("SELECT value FROM symbols WHERE name = ? AND kind = 'alias'", (text,)).fetchone():
        return CodegendbError(f"{text} has no body of its own: it is an alias of {alias[0]}")
    if connection.execute("SELECT 1 FROM symbols WHERE name = ?", (text,)).fetchone():
        return CodegendbError(f"{text} has no body here: it is data, or a function that is only declared")
    rows = connection.execute("SELECT DISTINCT coalesce(demangled, name) FROM functions ORDER BY 1")
    near = _near(text, [name for (name,) in rows])
    if not near:
        return CodegendbError(f"there is no function {text}")
    return Candidates(f"there is no function {text}; these come close:", near)


def _near(text: str, names: list[str]) -> list[str]:
    """The names most like `text`, whole or by their last parts, and then those that hold it."""
    wanted = text.lower().strip("*")
    spellings: dict[str, str] = {}
    for name in names:
        bare = name.lower().replace("(anonymous namespace)::", "").partition("(")[0]
        spellings.setdefault(bare, name)
        spellings.setdefault("::".join(bare.split("::")[-1 - wanted.count("::") :]), name)
    pairs = {wanted[start : start + 2] for start in range(min(len(wanted), 200))}
    likely = sorted(spellings, key=lambda each: abs(len(each) - len(wanted)) - 2 * sum(pair in each for pair in pairs))
    close = [spellings[each] for each in get_close_matches(wanted, likely[:_COMPARED], 5, 0.7)]
    holding = sorted((name for name in names if wanted in name.lower()), key=len)
    return list(dict.fromkeys(close + holding))[:_LISTED]
