"""Budgets and policies, read from a TOML file and checked against a snapshot."""
