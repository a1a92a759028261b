-- The loops with the most weight in a profile, with their estimated cycles where there are any.
-- A loop's figures leave out the loops inside it. `header` is a block, as `codegendb show` numbers them.
-- :profile = *  only profiles that match this glob
-- :path = *  only files that match this glob
-- :limit = 30  the most rows; -1 for all
-- needs a profile
WITH
-- include _hits
,
heat AS (
  SELECT h.profile, h.function_id, b.loop_header, b.loop_depth, sum(h.weight) AS weight, sum(h.share) AS share
  FROM hits h CROSS JOIN instructions i USING (function_id, idx)
  CROSS JOIN blocks b ON b.function_id = h.function_id AND b.block = i.block
  WHERE b.loop_depth > 0
  GROUP BY 1, 2, 3
)
SELECT l.profile, f.path, coalesce(f.demangled, f.name) AS function, l.loop_header AS header, l.loop_depth AS depth,
  round(100 * l.share, 2) AS percent, l.weight,
  (SELECT group_concat(printf('%.1f on %s', cycles, cpu), ', ') FROM loop_costs c
   WHERE c.function_id = l.function_id AND c.loop_header = l.loop_header AND cycles NOT NULL) AS cycles,
-- include _loop_source
FROM heat l CROSS JOIN functions f USING (function_id)
ORDER BY l.share DESC, 1, 2, 3, 4
LIMIT :limit
