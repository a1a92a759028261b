-- include _function_names
,
-- include _overrides
,
-- SQLite parses a table of this clause anew wherever it is named, so each is named as few times as can be.
-- Without the casts, it cannot index these tables for a comparison with an integer, and every search is quadratic.
graph_sites AS MATERIALIZED (
  SELECT file_id, function_id AS caller, idx, callee AS name, CAST(target_id AS INTEGER) AS callee, is_tail, via,
    is_bound, program_id AS program, CAST(iif(program_id ISNULL, target_id, 0) AS INTEGER) AS copied_with
  FROM call_targets
),
-- A library's function that leads to an overridden call has a copy in the program that overrides it.
graph_copying(program, id) AS (
  VALUES (NULL, 0)
  UNION
  SELECT coalesce(v.program, c.program), c.caller FROM graph_copying v CROSS JOIN graph_sites c ON c.copied_with = v.id
  WHERE v.id = 0 OR c.file_id << 32 | v.program IN (SELECT library_id << 32 | file_id FROM loaded_libraries)
),
graph_copies AS MATERIALIZED (SELECT *, program << 32 | id AS node FROM graph_copying),
-- A row for each call and target. `callee` is NULL if no file has its body, and `name` too if the target is not known.
-- `source` and `target` are the nodes of the graph: a function's id, with the program's above bit 32 for a copy.
graph_calls AS MATERIALIZED (
  SELECT CAST(coalesce(s.node, c.caller) AS INTEGER) AS source, CAST(coalesce(t.node, c.callee) AS INTEGER) AS target,
    CAST(c.caller AS INTEGER) AS caller, c.callee, c.idx, c.name, c.is_tail, c.via
  FROM graph_sites c CROSS JOIN (VALUES (0), (1)) copy
  LEFT JOIN graph_copies s ON s.id = iif(copy.column1, c.caller, NULL)
  LEFT JOIN graph_copies t ON t.id = c.callee AND t.program = coalesce(s.program, c.file_id)
  WHERE CASE
    WHEN NOT copy.column1 THEN c.program ISNULL
    WHEN s.id ISNULL OR c.program NOT NULL THEN c.program = s.program
    ELSE NOT c.is_bound OR printf('%d %d %s', s.program, c.file_id, c.name) NOT IN (SELECT key FROM graph_overrides)
  END
),
-- A function also leads to its cold parts, as if by a tail call.
call_graph(caller, callee, is_tail) AS MATERIALIZED (
  SELECT caller, callee, min(is_tail) FROM graph_sites WHERE callee NOT NULL GROUP BY caller, callee
)
