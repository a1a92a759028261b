-- The code and data that each static library brings into a linked file, from the linker's map.
-- `(no library)` is the objects that were named on the command line. `(the linker)` is what a script reserves, such as
-- a stack, with no-ops between objects and merged strings that have no one user. In firmware, `stored_bytes` is flash.
-- :path = *  only files that match this glob
-- :limit = 50  the most rows; -1 for all
-- :copies = 0  1 to count a file even if another that matches holds its code
-- needs a map
WITH
-- include _picked
,
-- include _linked_bytes
SELECT path,
  coalesce(library, iif(map_file ISNULL, '(no map)', iif(object ISNULL, '(the linker)', '(no library)'))) AS library,
  count(DISTINCT object) AS objects,
  sum(code) AS code_bytes, sum(constants) AS constant_bytes, sum(data) AS data_bytes, sum(stored) AS stored_bytes,
  sum(ram) AS ram_bytes, sum(bytes) AS bytes
FROM linked_bytes
GROUP BY file_id, 2
ORDER BY bytes DESC, path, 2
LIMIT :limit
