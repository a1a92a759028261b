"""A linker's own files: the script that it was given, and the map that it wrote."""
