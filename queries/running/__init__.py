"""Running SQL that can only read: a user's statements, the named queries and ORM sessions."""
