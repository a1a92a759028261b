-- The code that each source file gives rise to, headers included.
-- Needs debug information. Inlined code counts for the file that it was written in; code with no location is in
-- the row whose `source_file` is NULL.
-- :path = *  only files that match this glob
-- :limit = 50  the most rows; -1 for all
WITH parts AS (
  SELECT function_id, source_file, count(*) AS instructions, sum(size) AS bytes
  FROM instructions
  WHERE path GLOB :path
  GROUP BY function_id, source_file
)
SELECT p.source_file, f.isa, count(*) AS functions, sum(p.instructions) AS instructions, sum(p.bytes) AS bytes
FROM parts p CROSS JOIN functions f USING (function_id)
GROUP BY p.source_file, f.isa
ORDER BY instructions DESC, p.source_file, f.isa
LIMIT :limit
