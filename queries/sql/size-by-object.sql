-- The code and data that each object brings into a linked file, from the linker's map.
-- In firmware, `stored_bytes` is the flash that it takes.
-- :library = *  only the objects of the libraries that match this glob
-- :path = *  only files that match this glob
-- :limit = 50  the most rows; -1 for all
-- :copies = 0  1 to count a file even if another that matches holds its code
-- needs a map
WITH
-- include _picked
,
-- include _linked_bytes
SELECT path, library, coalesce(object, iif(map_file ISNULL, '(no map)', '(the linker)')) AS object,
  sum(code) AS code_bytes, sum(constants) AS constant_bytes, sum(data) AS data_bytes, sum(stored) AS stored_bytes,
  sum(ram) AS ram_bytes, sum(bytes) AS bytes
FROM linked_bytes
WHERE coalesce(library, '') GLOB :library
GROUP BY file_id, 2, 3
ORDER BY bytes DESC, path, 2, 3
LIMIT :limit
