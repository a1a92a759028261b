-- The code and data that each source file gives rise to, headers included.
-- Needs debug information. Inlined code counts for the file that it was written in; code with no location is in
-- the row whose `source_file` is NULL. `bytes` is the code. `data_bytes` is the variables that the file defines, and
-- the strings and constants that only one of its functions or variables uses; only binaries have that.
-- :path = *  only files that match this glob
-- :limit = 50  the most rows; -1 for all
-- :copies = 0  1 to count a file even if another that matches holds its code
WITH
-- include _picked
,
parts AS (
  SELECT f.isa, i.source_file, 1 AS functions, count(*) AS instructions, sum(i.size) AS bytes, NULL AS data_bytes
  FROM functions f CROSS JOIN instructions i USING (function_id)
  WHERE f.file_id IN picked
  GROUP BY f.function_id, i.source_file
  UNION ALL
  SELECT f.isa, z.source_file, 0, 0, 0, sum(iif(z.kind = 'code', 0, z.memory_size))
  FROM files f CROSS JOIN sizes z USING (file_id)
  WHERE f.file_id IN picked AND z.name NOT NULL
  GROUP BY f.file_id, z.source_file
)
SELECT source_file, isa, sum(functions) AS functions, sum(instructions) AS instructions, sum(bytes) AS bytes,
  coalesce(sum(data_bytes), (SELECT 0 FROM parts p WHERE p.isa = parts.isa AND p.data_bytes NOT NULL)) AS data_bytes
FROM parts
GROUP BY source_file, isa
HAVING sum(functions) OR sum(data_bytes)
ORDER BY instructions DESC, source_file, isa
LIMIT :limit
