"""The named queries. A file whose name starts with `_` is a piece that others include."""
