-- The instruction set extensions that each file uses.
-- An instruction counts for every extension that it needs. `level` is the x86-64 level that one implies.
-- :path = *  only files that match this glob
WITH used AS (
  SELECT function_id, features, count(*) AS n
  FROM instructions
  WHERE path GLOB :path AND features != '["base"]'
  GROUP BY function_id, features
)
SELECT f.path, e.value AS extension,
  (SELECT level FROM x86_levels l WHERE l.extension = e.value AND f.isa = 'x86') AS level,
  sum(u.n) AS instructions, count(DISTINCT u.function_id) AS functions
FROM used u CROSS JOIN functions f USING (function_id) CROSS JOIN json_each(u.features) e
WHERE e.value != 'base'
GROUP BY f.file_id, e.value
ORDER BY f.path, level DESC, e.value
