"""Release 0.1 had these here, and programs written against it still import them."""

from codegendb.model.store.verify import Fault, verify

__all__ = ["Fault", "verify"]
