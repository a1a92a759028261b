-- The symbols of linked files that keep the most there: their own bytes, and all that is reached only through them.
-- `what-would-go` lists that for one of them.
-- :path = *  only files that match this glob
-- :limit = 50  the most rows; -1 for all
-- :copies = 0  1 to count a file even if another that matches holds its code
-- needs sizes
WITH
-- include _picked
SELECT path, coalesce(demangled, name) AS symbol, size, retained_size, n_dominated, root
FROM reachability
WHERE file_id IN picked AND retained_size > 0
ORDER BY retained_size DESC, path, node
LIMIT :limit
