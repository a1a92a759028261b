"""Index LLVM IR, assembly and binaries into SQLite, and track what changes in generated code.

import codegendb

codegendb.index("build", "codegen.db")
with codegendb.open("codegen.db") as db:
    print(db.sql("SELECT name FROM functions").dicts())
"""

from importlib import import_module
from typing import TYPE_CHECKING, Final

from codegendb.model.version import VERSION

if TYPE_CHECKING:
    from codegendb.api import Database, index, open
    from codegendb.ingest.request import IngestOptions, IngestSummary
    from codegendb.model.errors import CodegendbError
    from codegendb.model.store.merge import merge
    from codegendb.model.store.prune import Retention, prune
    from codegendb.model.store.verify import verify
    from codegendb.model.store.writing import migrate

__version__ = VERSION
__all__ = [
    "CodegendbError",
    "Database",
    "IngestOptions",
    "IngestSummary",
    "Retention",
    "index",
    "merge",
    "migrate",
    "open",
    "prune",
    "verify",
]

# Each name is imported on first use: every worker imports this package, and needs none of them.
_HOMES: Final = {
    "api": ("Database", "index", "open"),
    "ingest.request": ("IngestOptions", "IngestSummary"),
    "model.errors": ("CodegendbError",),
    "model.store.merge": ("merge",),
    "model.store.prune": ("Retention", "prune"),
    "model.store.verify": ("verify",),
    "model.store.writing": ("migrate",),
}


def __getattr__(name: str) -> object:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
