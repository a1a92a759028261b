"""Reads assembly text. `parser` gathers code and data into a Unit; `functions` and `symbols` then report it."""
