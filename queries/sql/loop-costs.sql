-- Innermost loops, by their estimated cycles for one iteration.
-- Those that cannot be modelled come last, with the reason. Each version of llvm-mca is ranked apart, the newest first.
-- :function = *  only functions with this symbol or demangled name, or that match this glob
-- :path = *  only files that match this glob
-- :limit = 30  the most rows; -1 for all
-- :copies = 0  1 to count a file even if another that matches holds its code
-- needs estimates
WITH
-- include _picked_named
SELECT f.path, coalesce(f.demangled, f.name) AS function, l.loop_header AS header, l.cpu, l.cycles, l.note,
  l.tool_version,
-- include _loop_source
FROM functions f CROSS JOIN loop_costs l USING (function_id)
WHERE f.file_id IN picked AND (:function = '*' OR f.name IN named)
ORDER BY l.tool_version DESC, l.cycles DESC, 1, 2, 3, 4
LIMIT :limit
