-- The source lines that give rise to the most code.
-- Needs debug information. A line in many functions is a macro, a template or inlined.
-- :source = *  only source files that match this glob
-- :path = *  only files that match this glob
-- :limit = 30  the most rows; -1 for all
WITH parts AS (
  SELECT function_id, source_file, source_line, count(*) AS instructions, sum(size) AS bytes
  FROM instructions
  WHERE path GLOB :path AND source_line NOT NULL
  GROUP BY function_id, source_file, source_line
)
SELECT p.source_file, p.source_line, f.isa,
  count(*) AS functions, sum(p.instructions) AS instructions, sum(p.bytes) AS bytes
FROM parts p CROSS JOIN functions f USING (function_id)
WHERE coalesce(p.source_file, '') GLOB :source
GROUP BY p.source_file, p.source_line, f.isa
ORDER BY instructions DESC, p.source_file, p.source_line, f.isa
LIMIT :limit
