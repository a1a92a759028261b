"""A file's totals, largest functions, hardening and diagnostics."""

import sqlite3
from typing import Final

from codegendb.queries.contents.sizes import binaries_of, labels_of
from codegendb.queries.contents.stored import files_of
from codegendb.queries.contents.totals import Totals
from codegendb.queries.running.named import catalogue
from codegendb.queries.site.lookup import file_id_of
from codegendb.queries.site.panels import Made, Scene, records, rendered
from codegendb.queries.text.escaping import as_glob

_LISTED: Final = 15
_LISTED_DIAGNOSTICS: Final = 100


def facts(connection: sqlite3.Connection, scene: Scene, path: str) -> Made:
    file_id, only = file_id_of(connection, scene, path), {"path": as_glob(path)}
    [file] = records(connection, "SELECT * FROM files WHERE file_id = ?", file_id)
    binary = next(iter(records(connection, "SELECT * FROM binaries WHERE file_id = ?", file_id)), None)
    diagnostics = records(
        connection, "SELECT * FROM diagnostics WHERE file_id = ? ORDER BY severity != 'error'", file_id
    )
    query = "SELECT sum(has_stack_protector), count(has_stack_protector) FROM functions WHERE file_id = ?"
    own = [each for each in files_of(connection, scene.snapshot.name) if each.path == path]
    sized = binaries_of(connection, own)
    figures = sized[0].sizes._replace(file_bytes=None) if sized else ()
    return rendered(
        "file",
        scene,
        file=file,
        binary=binary,
        totals=Totals(connection).of(own),
        sizes={label: size for label, size in zip(labels_of(sized).values(), figures, strict=False) if size},
        regions=[region for each in sized for region in each.regions if region.length],
        protected=connection.execute(query, (file_id,)).fetchone(),
        functions=catalogue()["largest-functions"].run(connection, only | {"limit": _LISTED}).dicts(),
        diagnostics=diagnostics[:_LISTED_DIAGNOSTICS],
        n_diagnostics=len(diagnostics),
    )
