"""What ingest and queries share: records, tables, views and opening a database."""
