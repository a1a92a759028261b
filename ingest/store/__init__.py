"""The one writer, and the snapshot that it publishes."""
