-- The share of each file's instructions that have a source line, lowest first.
-- :path = *  only files that match this glob
SELECT path, count(*) AS instructions, count(source_line) AS located,
  round(100.0 * count(source_line) / count(*), 1) AS percent
FROM instructions
WHERE path GLOB :path
GROUP BY path
ORDER BY percent, path
