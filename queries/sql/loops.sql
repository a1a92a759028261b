-- Natural loops, with their depth, size and vector width.
-- `header` is a block, as `codegendb show` numbers them. A loop's figures leave out the loops inside it.
-- :function = *  only functions with this symbol or demangled name, or that match this glob
-- :path = *  only files that match this glob
-- :limit = 50  the most rows; -1 for all
-- :copies = 0  1 to count a file even if another that matches holds its code
WITH
-- include _picked_named
,
-- include _loops
SELECT f.path, coalesce(f.demangled, f.name) AS function, l.header, l.depth, l.is_innermost, l.instructions,
  l.vector_bits, l.is_scalable,
  (SELECT source_file || ':' || source_line FROM instructions i
   WHERE i.function_id = l.function_id AND i.idx = l.located_idx) AS source
FROM loops l CROSS JOIN functions f USING (function_id)
ORDER BY l.depth DESC, l.instructions DESC, f.path, f.name, l.header
LIMIT :limit
