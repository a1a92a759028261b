-- The callers of :function_id, whose symbol is :function, and their calls. Its own file, :file_id, is left out if it has
-- uses, since those say the same much sooner.
WITH RECURSIVE named(name) AS (SELECT :function),
-- include _call_candidates
,
graph_sites AS MATERIALIZED (
  SELECT * FROM graph_all_sites
  WHERE file_id IN (SELECT file_id FROM candidates JOIN graph_files USING (file_id) WHERE file_id != :file_id OR NOT has_uses)
    AND +name IN all_names
),
-- include _binding
SELECT caller, count(DISTINCT idx) FROM graph_calls WHERE callee = :function_id GROUP BY caller
