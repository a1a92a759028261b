-- Every function that can reach a function by direct calls, across files.
-- `depth` is the fewest calls that it takes, and `through` the next function on that way.
-- :function  a symbol, a demangled name with or without its parameters, or a glob
-- :depth = 1000  the most calls to follow
-- :path = *  only files that match this glob
-- :copies = 0  1 to count a file even if another that matches holds its code
WITH RECURSIVE
-- include _named
,
-- include _call_graph
,
-- include _called
,
-- include _direct_calls
,
-- The node 0 stands for :function, which need have no body. `through` is its name there, and otherwise the callee.
steps(caller, callee, through) AS MATERIALIZED (
  SELECT DISTINCT source, CAST(iif(called_as ISNULL, target, 0) AS INTEGER), coalesce(called_as, target)
  FROM marked_calls WHERE coalesce(called_as, target) NOT NULL
),
-- A search by breadth, with a row for each depth: `found` maps the functions first met there to what they call.
search(depth, found, seen) AS (
  SELECT 0, json_object('0', NULL), '0'
  UNION ALL
  SELECT depth + 1,
    (SELECT json_group_object(CAST(id AS TEXT),
      iif(depth = 0, through, (SELECT name FROM functions WHERE function_id = through & 0xffffffff)))
    FROM (
      SELECT id, min(through) AS through FROM (
        SELECT g.caller AS id, g.through
        FROM json_each(found) f CROSS JOIN steps g ON g.callee = CAST(f.key AS INTEGER)
        UNION ALL SELECT CAST(key AS INTEGER), NULL FROM json_each(found)
        UNION ALL SELECT value, NULL FROM json_each('[' || seen || ']')
      ) GROUP BY id HAVING count(through) = count(*))),
    seen || ',' || (SELECT group_concat(key) FROM json_each(found))
  FROM search WHERE found != '{}' AND depth < :depth
),
reaching AS MATERIALIZED (
  SELECT min(s.depth) AS depth, f.file_id, f.path, coalesce(f.demangled, f.name) AS caller, j.value AS through
  FROM search s CROSS JOIN json_each(s.found) j
  CROSS JOIN functions f ON f.function_id = j.key & 0xffffffff
  GROUP BY f.function_id
),
considered AS MATERIALIZED (
  SELECT file_id, snapshot, path, held_by FROM files
  WHERE path GLOB :path AND (file_id IN (SELECT file_id FROM symbols WHERE name IN spelled)
    OR file_id IN (SELECT file_id FROM reaching))
),
-- include _once_each
SELECT depth, path, caller, through FROM reaching WHERE file_id IN picked ORDER BY 1, 2, 3
