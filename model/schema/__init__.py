"""The private tables and their pools, the public views, and the ORM on those views."""
