-- Divisions, square roots, atomics and fences inside loops, deepest first.
-- :path = *  only files that match this glob
-- :limit = 50  the most rows; -1 for all
-- :copies = 0  1 to count a file even if another that matches holds its code
WITH
-- include _picked
SELECT f.path, coalesce(f.demangled, f.name) AS function, b.loop_depth AS depth, i.category, i.text,
  i.source_file || ':' || i.source_line AS source
FROM functions f CROSS JOIN blocks b USING (function_id)
CROSS JOIN instructions i
  ON i.function_id = b.function_id AND i.idx >= b.first_idx AND i.idx < b.first_idx + b.n_instructions
WHERE f.file_id IN picked AND b.loop_depth > 0 AND i.category IN ('divide', 'atomic')
ORDER BY depth DESC, f.path, f.name, i.idx
LIMIT :limit
