"""What a name means in a file: a function, which has a page of its own, or else data or an import."""

import sqlite3
from typing import Any, Final

from codegendb.queries import stored
from codegendb.queries.site.lookup import Located, chosen
from codegendb.queries.site.parts import Made, Scene, records, rendered
from codegendb.queries.site.related import LISTED, listed_users

_LOCAL: Final = ("local", "internal", "private")
_COLUMNS: Final = "s.*, f.format, f.isa"
_SYMBOLS: Final = "symbols s CROSS JOIN files f USING (file_id)"


def described(connection: sqlite3.Connection, scene: Scene, path: str | None, name: str) -> Made:
    symbols = _called(connection, name)
    own = [each for each in symbols if path in (None, each["path"])]
    bodies = _bodies(connection, [each for each in own if each["defined"]])
    if len(bodies) == 1 and (path is not None or sum(each["defined"] for each in own) == 1):
        return Made(redirect=bodies[0].address(scene.to))
    if not symbols:
        return Made(redirect=scene.to.search(name))
    here = own[0] if path is not None and own else None
    others = [each for each in symbols if each["defined"] and (here is None or each["path"] != path)]
    if here is not None:
        others = [] if here["linkage"] in _LOCAL else [each for each in others if each["linkage"] not in _LOCAL]
    alike = [each for each in others if here is None or (each["isa"], each["format"]) == (here["isa"], here["format"])]
    if (here is None or not here["defined"]) and len(alike) == 1:
        [only], bodies = alike, _bodies(connection, alike)
        return Made(
            redirect=bodies[0].address(scene.to) if len(bodies) == 1 else scene.to.symbol(only["path"], only["name"])
        )
    users = stored.users_of_name(connection, here["file_id"], here["name"]) if here else []
    importers = [each for each in symbols if not each["defined"] and each is not here]
    return rendered(
        "symbol",
        scene,
        first=here or symbols[0],
        here=here,
        bodies=bodies if here else [],
        others=others[:LISTED],
        importers=[] if here and here["linkage"] in _LOCAL else importers[:LISTED],
        users=listed_users(connection, scene, path or "", users),
        n_users=len(users),
        has_uses=here is not None and stored.has_uses(connection, here["file_id"]),
    )


def _called(connection: sqlite3.Connection, name: str) -> list[dict[str, Any]]:
    """A result may give a symbol or its demangled name. Only the first has an index."""
    query = f"SELECT {_COLUMNS} FROM {_SYMBOLS} WHERE s.name = ? ORDER BY s.path"
    names = [name] if stored.has_name(connection, name) else stored.names_demangled_as(connection, name)
    return [row for each in names for row in records(connection, query, each)]


def _bodies(connection: sqlite3.Connection, symbols: list[dict[str, Any]]) -> list[Located]:
    """The functions that they are, or are aliases of."""
    names = {(each["file_id"], each["value"] if each["kind"] == "alias" else each["name"]) for each in symbols[:LISTED]}
    return [body for file_id, name in names for body in chosen(connection, "file_id = ? AND name = ?", file_id, name)]
