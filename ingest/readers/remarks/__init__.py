"""Compilers' optimisation records."""
