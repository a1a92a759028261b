"""The short forms in which an IR instruction's names and references are stored, both ways and in SQL."""

from typing import Final

# Each gives back the JSON array. A column is stored whole unless all its names are plain.
NAMES_SQL: Final = """CASE WHEN {0} GLOB '[[]*' THEN {0} ELSE '["%' || replace({0}, ',', '","%') || '"]' END"""
REFS_SQL: Final = "'[' || {0} || ']'"


def pack_names(names: list[str | None]) -> list[str | None]:
    """`["%a","%7"]` becomes `a,7`."""
    whole = "\n".join([each or "" for each in names])
    short = whole.replace('["%', "").replace('","%', ",").replace('"]', "")
    is_plain = '"' not in short and "\\" not in short and "[" not in short and whole.count(",") == whole.count('","%')
    return [each or None for each in short.split("\n")] if is_plain and whole else names


def pack_refs(refs: list[str | None]) -> list[str | None]:
    return [None if each is None else each[1:-1] for each in refs]
