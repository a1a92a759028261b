-- The share of each file's instructions that have a source line, lowest first.
-- :path = *  only files that match this glob
SELECT f.path, count(*) AS instructions, count(i.source_line) AS located,
  round(100.0 * count(i.source_line) / count(*), 1) AS percent
FROM functions f CROSS JOIN instructions i USING (function_id)
WHERE f.path GLOB :path
GROUP BY f.path
ORDER BY percent, f.path
