"""Gives each byte of a binary an owner, and says why each owner is there."""
