"""Text on its way in and out: users' files, escaping, tables and the phrases of reports."""
