"""Files in, plain records out: discovery, readers, analyses, the worker pool and the writer."""
