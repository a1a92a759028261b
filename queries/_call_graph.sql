-- include _call_sites
,
graph_searched AS MATERIALIZED (SELECT file_id, has_uses, 1 AS is_whole FROM graph_files),
graph_sought(name) AS (VALUES (NULL)),
graph_offered AS (SELECT * FROM graph_names),
-- include _binding
,
-- A function also leads to its cold parts, as if by a tail call.
call_graph(caller, callee, is_tail) AS MATERIALIZED (
  SELECT caller, callee, min(is_tail) FROM graph_calls WHERE callee NOT NULL GROUP BY caller, callee
)
