-- The bytes in each section of each binary, in the file and in memory.
-- What lies in no section has a row for each kind, so a file's rows add up to the file. `named` is the share that
-- belongs to a function or variable.
-- :path = *  only files that match this glob
-- :limit = 50  the most rows; -1 for all
-- :copies = 0  1 to count a file even if another that matches holds its code
-- needs sizes
WITH
-- include _picked
SELECT path, coalesce(section, '(' || kind || ')') AS section, sum(file_size) AS file_size,
  sum(memory_size) AS memory_size,
  round(total(iif(name ISNULL, 0, max(file_size, memory_size))) / total(max(file_size, memory_size)), 3) AS named
FROM sizes
WHERE file_id IN picked
GROUP BY file_id, 2
ORDER BY max(sum(file_size), sum(memory_size)) DESC, path, 2
LIMIT :limit
