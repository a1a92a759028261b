"""All that reads a database: SQL, named queries, diff, history, rules and reports."""
