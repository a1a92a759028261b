-- The inlined functions with the most weight in a profile.
-- `percent` includes what was in turn inlined into the function, and `own_percent` does not.
-- :profile = *  only profiles that match this glob
-- :path = *  only files that match this glob
-- :limit = 30  the most rows; -1 for all
-- needs a profile
-- needs inline frames
WITH
-- include _hits
,
copies AS (
  SELECT h.profile, h.function_id, n.inlined, n.demangled, h.weight, h.share, min(n.depth) = 0 AS is_own
  FROM hits h CROSS JOIN inline_frames n USING (function_id, idx)
  GROUP BY h.profile, h.function_id, h.idx, n.inlined
)
SELECT profile, coalesce(demangled, inlined) AS inlined, round(100 * sum(share), 2) AS percent,
  round(100 * sum(share * is_own), 2) AS own_percent, sum(weight) AS weight,
  count(DISTINCT function_id) AS in_functions
FROM copies
GROUP BY profile, copies.inlined
ORDER BY sum(share) DESC, 1, 2
LIMIT :limit
