"""The private tables, as SQLAlchemy models. Users query the views; these may change with any migration.

Content is stored once, in pools. A pool's row is found by the digest of its content, and owns the rows of the tables
whose `owner` column names it. A snapshot is thin rows that point into the pools. `prune`, `merge` and `verify` learn
the pools and their links from the models.
"""

# The modules are loaded in this order, so that a pool refers only to those before it.
from codegendb.model.schema.tables import base, code, bundles, derived, flow, snapshots, targets  # isort: skip
from codegendb.model.schema.tables.base import Base

__all__ = ["Base", "base", "bundles", "code", "derived", "flow", "snapshots", "targets"]
