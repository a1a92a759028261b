"""Following functions, files and the whole tree across the snapshots of a series."""
