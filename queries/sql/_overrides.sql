-- The names that a library calls and a program binds otherwise. `key` is the program, the library and the name.
graph_overrides(program, key) AS MATERIALIZED (
  SELECT b.program_id, printf('%d %d %s', b.program_id, b.file_id, b.name)
  FROM binaries l CROSS JOIN bindings b USING (file_id) WHERE l.kind = 'library' AND b.program_id NOT NULL
)
