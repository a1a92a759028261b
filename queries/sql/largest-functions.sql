-- The functions with the most instructions.
-- `bytes` is known in binaries and listings.
-- :path = *  only files that match this glob
-- :limit = 20  the most rows; -1 for all
-- :copies = 0  1 to count a file even if another that matches holds its code
WITH
-- include _picked
SELECT path, coalesce(demangled, name) AS function, n_instructions AS instructions, size AS bytes, n_blocks AS blocks
FROM functions
WHERE file_id IN picked
ORDER BY n_instructions DESC, path, name
LIMIT :limit
