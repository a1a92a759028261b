-- The functions with the most weight in a profile.
-- A function's weight leaves out what it calls, and includes what was inlined into it.
-- :profile = *  only profiles that match this glob
-- :path = *  only files that match this glob
-- :limit = 30  the most rows; -1 for all
-- needs a profile
WITH
-- include _hits
SELECT h.profile, f.path, coalesce(f.demangled, f.name) AS function, round(100 * sum(h.share), 2) AS percent,
  sum(h.weight) AS weight, f.n_instructions AS instructions
FROM hits h CROSS JOIN functions f USING (function_id)
GROUP BY h.profile, h.function_id
ORDER BY sum(h.share) DESC, 1, 2, 3
LIMIT :limit
