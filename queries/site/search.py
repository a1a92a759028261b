"""The functions, data and files whose names hold some words, or match a glob."""

import re
import sqlite3
from typing import Any, Final

from codegendb.queries.site.lookup import located
from codegendb.queries.site.panels import Made, Scene, rendered

_LISTED: Final = 100
_MOST_WORDS: Final = 20


def found(connection: sqlite3.Connection, scene: Scene, text: str) -> Made:
    words = text.split(None, _MOST_WORDS - 1)
    patterns = ["%" + re.sub(r"[%_\\]", r"\\\g<0>", word) + "%" for word in words]
    values = {f"word{number}": pattern for number, pattern in enumerate(patterns)} | {"text": text}

    def matches(*columns: str) -> str:
        holds = [" AND ".join(f"{each} LIKE :word{n} ESCAPE '\\'" for n in range(len(words))) for each in columns]
        globs = [f"{each} GLOB :text" for each in columns if "*" in text or "?" in text]
        return f"({' OR '.join(holds + globs)})"

    def best(columns: str, view: str, condition: str, order: str) -> tuple[list[tuple[Any, ...]], int]:
        query = f"SELECT count(*) OVER (), {columns} FROM {view} t WHERE {condition} ORDER BY {order} LIMIT {_LISTED}"
        rows = connection.execute(query, values).fetchall()
        return [row[1:] for row in rows], rows[0][0] if rows else 0

    named = matches("name", "demangled")
    # The name itself, then names that end in it, then the shortest.
    bare = "coalesce(substr(demangled, 1, instr(demangled || '(', '(') - 1), name)"
    likeness = f"name != :text AND {bare} != :text, substr({bare}, -length(:text)) != :text, length({bare}), name, path"
    ids, n_functions = best("function_id", "functions", f"{named} AND {_once('functions')}", likeness)
    others = f"kind != 'function' AND defined AND NOT is_anonymous AND {named} AND {_once('symbols')}"
    symbols, n_symbols = best("path, name, demangled, kind, size", "symbols", others, likeness)
    files, n_files = best("path, format, status, size", "files", matches("path"), "length(path), path")
    if not (n_functions or n_symbols):
        symbols, n_symbols = best(
            "path, name, demangled, 'import', size", "symbols", f"NOT defined AND {named}", likeness
        )
    return rendered(
        "search",
        scene,
        text=text,
        functions=(located(connection, [each for (each,) in ids]), n_functions),
        symbols=(symbols, n_symbols),
        files=(files, n_files),
    )


def _once(view: str) -> str:
    """A condition on the row `t`: no file that holds its own has the same name. A function's page lists the others."""
    return f"""NOT EXISTS (SELECT 1 FROM files own CROSS JOIN json_each(own.held_by) holder CROSS JOIN {view} other
      WHERE own.file_id = t.file_id AND other.name = t.name AND +other.path = holder.value)"""
