"""What a name means in a file: a function, which has a page of its own, or else data or an import."""

import sqlite3
from typing import Any, Final

from codegendb.model.records import LOCAL_LINKAGES
from codegendb.queries.contents import stored
from codegendb.queries.site.lookup import Located, chosen
from codegendb.queries.site.panels import Made, Scene, records, rendered
from codegendb.queries.site.related import LISTED, listed_users

Symbol = dict[str, Any]

_NAMED: Final = """SELECT s.*, f.format, f.isa,
  coalesce((SELECT kind FROM binaries b WHERE b.file_id = s.file_id), 'object') AS file_kind
FROM symbols s CROSS JOIN files f USING (file_id) WHERE s.name = ? ORDER BY s.path"""


def described(connection: sqlite3.Connection, scene: Scene, path: str | None, name: str) -> Made:
    """With no `path`, or one that lacks the name, it is looked for in every file."""
    # A result may give a symbol or its demangled name. Only the first has an index.
    names = [name] if stored.has_name(connection, name) else stored.names_demangled_as(connection, name)
    symbols = [row for each in names for row in records(connection, _NAMED, each)]
    if not symbols:  # code outside any function has no symbol
        loose = chosen(connection, "name = ? AND path = ?", name, path)
        return Made(redirect=loose[0].address(scene.to) if loose else scene.to.search(name))
    own = [each for each in symbols if each["path"] == path]
    here = max(own, key=lambda each: each["defined"], default=None)
    others = [each for each in symbols if each["path"] != path and _may_be_shared(here, each)]
    definitions = [each for each in others if each["defined"]]
    is_defined = here is not None and here["defined"]
    meant = [each for each in own if each["defined"]] or [each for each in definitions if _may_bind(here, each)]
    bodies = _bodies(connection, meant)
    if len(bodies) == 1 and (is_defined or len(meant) == 1):
        return Made(redirect=bodies[0].address(scene.to))
    if len(meant) == 1 and not is_defined:
        return Made(redirect=scene.to.symbol(meant[0]["path"], meant[0]["name"]))
    users = stored.users_of_name(connection, here["file_id"], here["name"]) if here else []
    return rendered(
        "symbol",
        scene,
        first=here or symbols[0],
        here=here,
        bodies=bodies if is_defined else [],
        others=definitions,
        importers=[each for each in others if not each["defined"]],
        users=listed_users(connection, scene, path or "", users, is_code=any(each.is_call for each in users)),
        n_users=len(users),
        has_uses=here is not None and stored.has_uses(connection, here["file_id"]),
        most=LISTED,
    )


def _may_be_shared(here: Symbol | None, other: Symbol) -> bool:
    return here is None or not (here["linkage"] in LOCAL_LINKAGES or other["linkage"] in LOCAL_LINKAGES)


def _may_bind(use: Symbol | None, definition: Symbol) -> bool:
    """An object is linked with others like it, and a linked file gets its imports from a library."""
    if use is None:
        return True
    kind = "object" if use["file_kind"] == "object" else "library"
    return (definition["isa"], definition["format"], definition["file_kind"]) == (use["isa"], use["format"], kind)


def _bodies(connection: sqlite3.Connection, symbols: list[Symbol]) -> list[Located]:
    """The functions that they are, or are aliases of."""
    names = [(each["file_id"], each["value"] if each["kind"] == "alias" else each["name"]) for each in symbols[:LISTED]]
    return [body for each in dict.fromkeys(names) for body in chosen(connection, "file_id = ? AND name = ?", *each)]
