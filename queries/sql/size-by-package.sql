-- The code and data of each Rust crate, Go package or outermost C++ namespace.
-- A generic function counts for the package that wrote it, and inlined code for the function that holds it. The row
-- whose `package` is NULL has the symbols that are in none, as C's are, and the code and data that have no name.
-- :path = *  only files that match this glob
-- :limit = 50  the most rows; -1 for all
-- :copies = 0  1 to count a file even if another that matches holds its code
-- needs sizes
WITH
-- include _picked
SELECT path, package, count(iif(is_own, 1, NULL)) AS symbols, sum(iif(kind = 'code', memory_size, 0)) AS code_bytes,
  sum(iif(kind IN ('constants', 'strings'), memory_size, 0)) AS constant_bytes,
  sum(iif(kind IN ('data', 'bss'), memory_size, 0)) AS data_bytes, sum(memory_size) AS bytes
FROM sizes
WHERE file_id IN picked AND kind IN ('code', 'constants', 'strings', 'data', 'bss')
GROUP BY file_id, package
ORDER BY bytes DESC, path, package
LIMIT :limit
