"""Opening a database, its transactions, and its upkeep: merge, prune and verify."""
