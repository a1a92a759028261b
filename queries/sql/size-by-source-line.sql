-- The source lines that give rise to the most code.
-- Needs debug information. A line in many functions is a macro, a template or inlined.
-- :source = *  only source files that match this glob
-- :path = *  only files that match this glob
-- :limit = 30  the most rows; -1 for all
-- :copies = 0  1 to count a file even if another that matches holds its code
WITH
-- include _picked
,
parts AS (
  SELECT f.isa, i.source_file, i.source_line, count(*) AS instructions, sum(i.size) AS bytes
  FROM functions f CROSS JOIN instructions i USING (function_id)
  WHERE f.file_id IN picked AND i.source_line NOT NULL
  GROUP BY f.function_id, i.source_file, i.source_line
)
SELECT source_file, source_line, isa, count(*) AS functions, sum(instructions) AS instructions, sum(bytes) AS bytes
FROM parts
WHERE coalesce(source_file, '') GLOB :source
GROUP BY source_file, source_line, isa
ORDER BY instructions DESC, source_file, source_line, isa
LIMIT :limit
