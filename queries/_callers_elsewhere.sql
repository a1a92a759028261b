-- The callers of :function_id, whose symbol is :function, and their calls. Its own file, :file_id, is left out if it has
-- uses, since those say the same much sooner.
WITH RECURSIVE named(name) AS (SELECT :function),
-- include _call_candidates
,
graph_searched AS MATERIALIZED (
  SELECT file_id, has_uses, 0 AS is_whole FROM graph_files
  WHERE file_id IN candidates AND (file_id != :file_id OR NOT has_uses)
),
-- include _binding
SELECT caller, count(DISTINCT idx) FROM graph_calls WHERE callee = :function_id GROUP BY caller
