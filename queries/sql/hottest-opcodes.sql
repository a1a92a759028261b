-- The opcodes with the most weight in a profile.
-- callgrind's counts are exact. A sampling profiler often blames an instruction that follows the slow one.
-- :profile = *  only profiles that match this glob
-- :path = *  only files that match this glob
-- :limit = 30  the most rows; -1 for all
-- needs a profile
WITH
-- include _hits
SELECT h.profile, i.opcode, i.category, round(100 * sum(h.share), 2) AS percent, sum(h.weight) AS weight,
  count(DISTINCT h.function_id) AS in_functions
FROM hits h CROSS JOIN instructions i USING (function_id, idx)
GROUP BY 1, 2, 3
ORDER BY sum(h.share) DESC, 1, 2, 3
LIMIT :limit
