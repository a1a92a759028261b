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
counted AS (
  SELECT l.*, f.demangled, sum(l.vector_bits NOT NULL OR l.is_scalable) OVER (PARTITION BY function_id) AS vector_loops
  FROM functions f CROSS JOIN loops l USING (function_id)
  WHERE f.file_id IN picked AND (:function = '*' OR f.name IN named)
),
chosen AS MATERIALIZED (
  SELECT * FROM counted WHERE is_innermost AND vector_bits IS NULL AND NOT is_scalable
  ORDER BY loop_depth DESC, n_instructions DESC, path, function, loop_header
  LIMIT :limit
),
-- include _first_lines
SELECT path, coalesce(demangled, function) AS function, loop_header AS header, loop_depth AS depth,
  n_instructions AS instructions, n_calls AS calls, vector_loops, source
FROM chosen LEFT JOIN first_lines USING (function_id, loop_header)
ORDER BY depth DESC, instructions DESC, path, chosen.function, header
