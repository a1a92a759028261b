"""Estimating what loops cost, with llvm-mca."""
