-- The functions that spill the most registers, and how much of that is in loops.
-- Known only where the compiler's comments tell, as in clang's assembly.
-- :path = *  only files that match this glob
-- :limit = 20  the most rows; -1 for all
WITH chosen AS MATERIALIZED (
  SELECT * FROM functions
  WHERE spills + reloads > 0 AND path GLOB :path
  ORDER BY spills + reloads DESC, path, name
  LIMIT :limit
)
SELECT path, coalesce(demangled, name) AS function, spills, reloads,
  (SELECT count(*) FROM instructions i CROSS JOIN blocks b USING (function_id, block)
   WHERE i.function_id = chosen.function_id AND b.loop_depth > 0
     AND (i.comment GLOB '*-byte*Spill*' OR i.comment GLOB '*-byte*Reload*')) AS in_loops,
  n_instructions AS instructions, frame_size
FROM chosen
ORDER BY spills + reloads DESC, path, name
