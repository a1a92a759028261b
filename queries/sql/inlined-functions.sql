-- The functions whose inlined copies add up to the most code.
-- Needs IR with debug information, or binaries ingested with `--inlines`. `instructions` includes what was in turn
-- inlined into the function, and `own` does not.
-- :path = *  only files that match this glob
-- :limit = 30  the most rows; -1 for all
-- :copies = 0  1 to count a file even if another that matches holds its code
WITH
-- include _picked
,
copies AS (
  SELECT function_id, inlined, demangled, count(DISTINCT idx) AS instructions, sum(depth = 0) AS own
  FROM inline_frames
  WHERE path GLOB :path
  GROUP BY function_id, inlined
)
SELECT coalesce(c.demangled, c.inlined) AS inlined, f.isa,
  sum(c.instructions) AS instructions, sum(c.own) AS own, count(*) AS into_functions
FROM copies c CROSS JOIN functions f USING (function_id)
WHERE f.file_id IN picked
GROUP BY c.inlined, f.isa
ORDER BY instructions DESC, 1, f.isa
LIMIT :limit
