-- Innermost loops that use no vectors, deepest first.
-- The loop that finishes a vector loop's last elements is scalar too, so `vector_loops` counts the vector loops of
-- the same function. Calls keep most loops from being vectorised.
-- :function = *  only functions with this symbol or demangled name, or that match this glob
-- :path = *  only files that match this glob
-- :limit = 50  the most rows; -1 for all
-- :copies = 0  1 to count a file even if another that matches holds its code
WITH
-- include _picked_named
,
-- include _loops
,
counted AS (
  SELECT *, sum(vector_bits NOT NULL OR is_scalable) OVER (PARTITION BY function_id) AS vector_loops FROM loops
)
SELECT f.path, coalesce(f.demangled, f.name) AS function, l.header, l.depth, l.instructions, l.calls, l.vector_loops,
  (SELECT source_file || ':' || source_line FROM instructions i
   WHERE i.function_id = l.function_id AND i.idx = l.located_idx) AS source
FROM counted l CROSS JOIN functions f USING (function_id)
WHERE l.is_innermost AND l.vector_bits IS NULL AND NOT l.is_scalable
ORDER BY l.depth DESC, l.instructions DESC, f.path, f.name, l.header
LIMIT :limit
