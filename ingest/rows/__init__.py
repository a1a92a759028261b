"""Records into rows, in the worker."""
