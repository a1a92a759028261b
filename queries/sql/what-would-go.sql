-- What would leave a linked file if a symbol did: itself, and all that is reached only through it.
-- That takes a link that drops unused sections. `size` is a symbol's bytes in memory, with the unnamed data that only
-- it leads to, and `retained_size` adds all that goes with it, so the first row's is the total.
-- :symbol  a function, variable or import: its name, a demangled name with or without its parameters, or a glob
-- :path = *  only files that match this glob
-- :limit = 50  the most rows; -1 for all
-- :copies = 0  1 to count a file even if another that matches holds its code
-- needs sizes
WITH
-- include _nodes
SELECT DISTINCT r.path, coalesce(r.demangled, r.name) AS symbol, r.size, r.retained_size,
  (SELECT coalesce(d.demangled, d.name) FROM reachability d WHERE d.file_id = r.file_id AND d.node = r.dominator)
    AS kept_by, r.address
FROM nodes n CROSS JOIN reachability r ON r.file_id = n.file_id AND r.node BETWEEN n.node AND n.node + n.n_dominated
ORDER BY r.retained_size DESC, r.path, r.node
LIMIT :limit
