"""Release 0.1 had these here, and programs written against it still import them."""

from codegendb.model.store.prune import Pruned, Retention, prune

__all__ = ["Pruned", "Retention", "prune"]
