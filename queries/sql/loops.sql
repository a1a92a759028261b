-- Natural loops, with their depth, size and vector width.
-- `header` is a block, as `codegendb show` numbers them. A loop's figures leave out the loops inside it.
-- :function = *  only functions with this symbol or demangled name, or that match this glob
-- :path = *  only files that match this glob
-- :limit = 50  the most rows; -1 for all
-- :copies = 0  1 to count a file even if another that matches holds its code
WITH
-- include _picked_named
,
chosen AS MATERIALIZED (
  SELECT l.*, f.demangled FROM functions f CROSS JOIN loops l USING (function_id)
  WHERE f.file_id IN picked AND (:function = '*' OR f.name IN named)
  ORDER BY l.loop_depth DESC, l.n_instructions DESC, f.path, f.name, l.loop_header
  LIMIT :limit
),
-- include _first_lines
SELECT path, coalesce(demangled, function) AS function, loop_header AS header, loop_depth AS depth, is_innermost,
  n_instructions AS instructions, vector_bits, is_scalable, source
FROM chosen LEFT JOIN first_lines USING (function_id, loop_header)
ORDER BY depth DESC, instructions DESC, path, chosen.function, header
