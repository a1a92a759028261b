-- The share of each file's instructions that have a source line, lowest first.
-- :path = *  only files that match this glob
-- :copies = 0  1 to count a file even if another that matches holds its code
WITH
-- include _picked
SELECT f.path, count(*) AS instructions, count(i.source_line) AS located,
  round(100.0 * count(i.source_line) / count(*), 1) AS percent
FROM functions f CROSS JOIN instructions i USING (function_id)
WHERE f.file_id IN picked
GROUP BY f.path
ORDER BY percent, f.path
