-- Every function that a function can reach by direct calls, across files.
-- `depth` is the fewest calls that it takes, and `through` the caller on that way. `path` is NULL for a function
-- that no file defines.
-- :function  a symbol, a demangled name with or without its parameters, or a glob
-- :depth = 1000  the most calls to follow
-- :path = *  start only in files that match this glob
-- :copies = 0  1 to count a file even if another that matches holds its code
WITH RECURSIVE
-- include _picked_named
,
-- include _function_names
,
-- include _overrides
,
-- Only the calls of the functions that are reached are read. A node is a function's id, with above bit 32 the program
-- that it runs in, if that binds some of its libraries' calls otherwise.
programs(file_id) AS MATERIALIZED (SELECT DISTINCT program FROM graph_overrides),
starts(id) AS MATERIALIZED (
  SELECT DISTINCT coalesce(h.program, 0) << 32 | n.function_id
  FROM named CROSS JOIN graph_names n USING (name) CROSS JOIN (VALUES (0), (1)) hosted
  LEFT JOIN (
    SELECT DISTINCT CAST(l.library_id AS INTEGER) AS library, l.file_id AS program
    FROM programs CROSS JOIN loaded_libraries l USING (file_id)
  ) h ON h.library = iif(hosted.column1, n.file_id, NULL)
  WHERE n.file_id IN picked ORDER BY 1
),
-- A search by breadth, with a row for each depth: `found` maps the nodes first met there to their callers.
search(depth, found, seen) AS (
  SELECT 0, json_group_object(CAST(id AS TEXT), NULL), '0' FROM starts
  UNION ALL
  SELECT depth + 1,
    (SELECT json_group_object(CAST(id AS TEXT), through) FROM (
      SELECT id, min(through) AS through FROM (
        SELECT iif(c.file_id IN programs, c.file_id, f.key >> 32) << 32 | c.target_id AS id, c.function_id AS through
        FROM json_each(found) f CROSS JOIN call_targets c ON c.function_id = f.key & 0xffffffff
        WHERE
-- include _holds_in_program
        UNION ALL SELECT CAST(key AS INTEGER), NULL FROM json_each(found)
        UNION ALL SELECT value, NULL FROM json_each('[' || seen || ']')
      ) GROUP BY id HAVING id NOT NULL AND count(through) = count(*))),
    seen || ',' || (SELECT group_concat(key) FROM json_each(found))
  FROM search WHERE found != '{}' AND depth < :depth
),
reached(depth, key, through) AS MATERIALIZED (
  SELECT s.depth, CAST(j.key AS INTEGER), j.value FROM search s CROSS JOIN json_each(s.found) j
),
results(depth, path, callee, through) AS (
  SELECT min(r.depth), f.path, coalesce(f.demangled, f.name), r.through
  FROM reached r CROSS JOIN functions f ON f.function_id = r.key & 0xffffffff
  GROUP BY f.function_id HAVING min(r.depth) > 0
  UNION ALL
  SELECT min(f.depth) + 1, NULL, coalesce((SELECT demangled FROM symbols WHERE name = c.callee LIMIT 1), c.callee),
    c.function_id
  FROM reached f CROSS JOIN call_targets c ON c.function_id = f.key & 0xffffffff
  WHERE f.depth < :depth AND c.target_id ISNULL AND c.callee NOT NULL AND
-- include _holds_in_program
  GROUP BY c.callee
)
SELECT depth, path, callee, (SELECT name FROM functions WHERE function_id = through) AS through
FROM results
ORDER BY depth, path, callee
