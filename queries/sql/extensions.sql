-- The instruction set extensions that each file uses.
-- An instruction counts for every extension that it needs. `level` is the baseline's that one implies, where an
-- ISA has several.
-- :path = *  only files that match this glob
-- :copies = 0  1 to count a file even if another that matches holds its code
WITH
-- include _picked
,
used AS (
  SELECT function_id, features, count(*) AS n
  FROM instructions
  WHERE path GLOB :path AND features != '["base"]'
  GROUP BY function_id, features
)
SELECT f.path, e.value AS extension,
  (SELECT min(level) FROM baselines b WHERE b.isa = f.isa AND b.extension = e.value
    AND b.isa IN (SELECT isa FROM baselines WHERE level > 1)) AS level,
  sum(u.n) AS instructions, count(DISTINCT u.function_id) AS functions
FROM used u CROSS JOIN functions f USING (function_id) CROSS JOIN json_each(u.features) e
WHERE e.value != 'base' AND f.file_id IN picked
GROUP BY f.file_id, e.value
ORDER BY f.path, level DESC, e.value
