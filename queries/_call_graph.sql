-- A call goes to the function or alias of that name in the caller's file. Failing that it goes to each one that
-- another file of the same ISA exports. A function also leads to its cold parts, as if by a tail call.
definitions(path, isa, name, function_id, is_local) AS MATERIALIZED (
  SELECT path, isa, name, function_id, coalesce(linkage IN ('local', 'internal', 'private'), 0) FROM functions
  UNION ALL
  SELECT f.path, f.isa, s.name, f.function_id, coalesce(s.linkage IN ('local', 'internal', 'private'), 0)
  FROM symbols s CROSS JOIN functions f ON f.name = s.value AND f.file_id = s.file_id
  WHERE s.kind = 'alias'
),
sites(caller, path, name, is_tail) AS MATERIALIZED (
  SELECT function_id, path, callee, min(is_tail) FROM calls WHERE callee NOT NULL GROUP BY function_id, callee
),
resolved AS MATERIALIZED (
  SELECT s.*, d.function_id AS callee FROM sites s LEFT JOIN definitions d ON d.path = s.path AND d.name = s.name
),
call_graph(caller, callee, is_tail) AS MATERIALIZED (
  SELECT caller, callee, is_tail FROM resolved WHERE callee NOT NULL
  UNION ALL
  SELECT r.caller, d.function_id, r.is_tail
  FROM resolved r CROSS JOIN functions f ON f.function_id = r.caller
  CROSS JOIN definitions d ON d.name = r.name AND d.isa = f.isa AND NOT d.is_local
  WHERE r.callee IS NULL
  UNION ALL
  SELECT owner.function_id, part.function_id, 1
  FROM functions part CROSS JOIN functions owner ON owner.name = part.parent AND owner.file_id = part.file_id
  WHERE part.parent NOT NULL
)
