-- The code in each input file.
-- :path = *  only files that match this glob
-- :limit = 50  the most rows; -1 for all
-- :copies = 0  1 to count a file even if another that matches holds its code
WITH
-- include _picked
SELECT path, isa, count(*) AS functions, sum(n_instructions) AS instructions, sum(size) AS bytes
FROM functions
WHERE file_id IN picked
GROUP BY file_id, isa
ORDER BY instructions DESC, path
LIMIT :limit
