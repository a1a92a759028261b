-- Why a symbol is in a linked file: the shortest chain to it from the entry point, an export or a vector table.
-- The chain goes through calls, addresses in code and pointers in data; data with no name is passed over. Where `root`
-- is `unreferenced`, nothing was seen to refer to the chain's first symbol: it came with the rest of its object, or
-- the linker script or an unwind table keeps it.
-- :symbol  a function, variable or import: its name, a demangled name with or without its parameters, or a glob
-- :path = *  only files that match this glob
-- :limit = 50  the most rows; -1 for all
-- :copies = 0  1 to count a file even if another that matches holds its code
-- needs sizes
WITH RECURSIVE
-- include _nodes
,
chains(file_id, path, parent, root, depth, chain) AS (
  SELECT file_id, path, parent, root, 0, coalesce(demangled, name) FROM nodes
  UNION ALL
  SELECT c.file_id, c.path, r.parent, r.root, c.depth + 1, coalesce(r.demangled, r.name) || ' > ' || c.chain
  FROM chains c CROSS JOIN reachability r ON r.file_id = c.file_id AND r.node = c.parent
)
SELECT path, chain, root, depth
FROM chains
WHERE parent ISNULL
ORDER BY root = 'unreferenced', depth, path, chain
LIMIT :limit
