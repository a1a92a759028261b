"""A reader for each format. Each takes a `Job` and reports records to an `Output`."""
