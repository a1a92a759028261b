-- Functions with the same code, by what merging them would save.
-- Copies of one inline function or template count once, since the linker already merges them.
-- :least = 5  the fewest instructions that a function must have
-- :path = *  only files that match this glob
-- :limit = 30  the most rows; -1 for all
-- :copies = 0  1 to count a file even if another that matches holds its code
WITH
-- include _picked
,
groups AS (
  SELECT fingerprint, min(n_instructions) AS instructions,
    count(DISTINCT iif(linkage GLOB 'weak*' OR linkage GLOB 'linkonce*' OR linkage = 'available_externally',
      name, function_id)) AS copies,
    count(DISTINCT file_id) AS files, group_concat(DISTINCT name) AS names
  FROM (SELECT * FROM functions WHERE n_instructions >= :least AND file_id IN picked ORDER BY name LIMIT -1)
  GROUP BY isa, fingerprint
)
SELECT (copies - 1) * instructions AS saving, copies, instructions, files, fingerprint, names
FROM groups
WHERE copies > 1
ORDER BY saving DESC, names, fingerprint
LIMIT :limit
