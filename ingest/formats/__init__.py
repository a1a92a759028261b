"""Object formats, archives and debug information: a file's tables in, an `Image` out. No code is decoded here."""
