-- The callers of :function_id, whose symbol is :function, and their calls. Its own file, :file_id, is left out if it has
-- uses, since those say the same much sooner.
WITH RECURSIVE named(name) AS (SELECT :function),
-- include _call_candidates
SELECT c.function_id, count(DISTINCT c.idx) FROM candidates k CROSS JOIN call_targets c USING (file_id)
WHERE (k.file_id != :file_id OR NOT EXISTS (SELECT 1 FROM uses WHERE file_id = :file_id))
  AND iif(c.is_bound OR c.callee = :function, c.target_id = :function_id, 0)
GROUP BY c.function_id
