-- The code in each input file.
-- :path = *  only files that match this glob
-- :limit = 50  the most rows; -1 for all
SELECT path, isa, count(*) AS functions, sum(n_instructions) AS instructions, sum(size) AS bytes
FROM functions
WHERE path GLOB :path
GROUP BY file_id, isa
ORDER BY instructions DESC, path
LIMIT :limit
