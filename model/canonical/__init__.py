"""How code is spelt for a fingerprint."""
