-- The largest functions and variables, each with the strings and unnamed constants that it alone uses.
-- `own` leaves those out, and is what `nm -S` shows.
-- :path = *  only files that match this glob
-- :section = *  only bytes in sections that match this glob
-- :limit = 50  the most rows; -1 for all
-- :copies = 0  1 to count a file even if another that matches holds its code
-- needs sizes
WITH
-- include _picked
SELECT path, coalesce(demangled, name) AS symbol, coalesce(max(iif(is_own, kind, NULL)), max(kind)) AS kind,
  sum(file_size) AS file_size, sum(memory_size) AS memory_size, sum(iif(is_own, memory_size, 0)) AS own, source_file
FROM sizes
WHERE name NOT NULL AND file_id IN picked AND coalesce(section, '') GLOB :section
GROUP BY file_id, name, symbol_address
ORDER BY memory_size DESC, path, symbol
LIMIT :limit
