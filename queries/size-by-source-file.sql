-- The code that each source file gives rise to, headers included.
-- Needs debug information. Inlined code counts for the file that it was written in; code with no location is in
-- the row whose `source_file` is NULL.
-- :path = *  only files that match this glob
-- :limit = 50  the most rows; -1 for all
WITH parts AS (
  SELECT f.isa, i.source_file, count(*) AS instructions, sum(i.size) AS bytes
  FROM functions f CROSS JOIN instructions i USING (function_id)
  WHERE f.path GLOB :path
  GROUP BY f.function_id, i.source_file
)
SELECT source_file, isa, count(*) AS functions, sum(instructions) AS instructions, sum(bytes) AS bytes
FROM parts
GROUP BY source_file, isa
ORDER BY instructions DESC, source_file, isa
LIMIT :limit
