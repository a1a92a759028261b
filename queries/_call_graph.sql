-- include _call_sites
,
graph_sites AS MATERIALIZED (SELECT * FROM graph_all_sites),
graph_offered AS (SELECT * FROM graph_names),
-- include _binding
,
-- A function also leads to its cold parts, as if by a tail call.
call_graph(caller, callee, is_tail) AS MATERIALIZED (
  SELECT caller, callee, min(is_tail) FROM graph_calls WHERE callee NOT NULL GROUP BY caller, callee
)
