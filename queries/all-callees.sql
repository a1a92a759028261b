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
-- include _call_graph
,
starts AS MATERIALIZED (
  SELECT DISTINCT n.function_id
  FROM named CROSS JOIN graph_names n USING (name) WHERE n.file_id IN picked
),
steps(caller, callee) AS MATERIALIZED (SELECT DISTINCT source, target FROM graph_calls WHERE target NOT NULL),
-- A search by breadth, with a row for each depth: `found` maps the functions first met there to their callers.
search(depth, found, seen) AS (
  SELECT 0, json_group_object(CAST(id AS TEXT), NULL), '0'
  FROM (SELECT function_id AS id FROM starts UNION SELECT node FROM graph_copies WHERE id IN starts)
  UNION ALL
  SELECT depth + 1,
    (SELECT json_group_object(CAST(id AS TEXT), through) FROM (
      SELECT id, min(through) AS through FROM (
        SELECT g.callee AS id, g.caller AS through
        FROM json_each(found) f CROSS JOIN steps g ON g.caller = CAST(f.key AS INTEGER)
        UNION ALL SELECT CAST(key AS INTEGER), NULL FROM json_each(found)
        UNION ALL SELECT value, NULL FROM json_each('[' || seen || ']')
      ) GROUP BY id HAVING count(through) = count(*))),
    seen || ',' || (SELECT group_concat(key) FROM json_each(found))
  FROM search WHERE found != '{}' AND depth < :depth
),
reached(depth, id, through) AS MATERIALIZED (
  SELECT s.depth, CAST(j.key AS INTEGER), j.value FROM search s CROSS JOIN json_each(s.found) j
),
results(depth, path, callee, through) AS (
  SELECT min(r.depth), f.path, coalesce(f.demangled, f.name), r.through
  FROM reached r CROSS JOIN functions f ON f.function_id = r.id & 0xffffffff
  GROUP BY f.function_id HAVING min(r.depth) > 0
  UNION ALL
  SELECT min(r.depth) + 1, NULL, coalesce((SELECT demangled FROM symbols WHERE name = c.name LIMIT 1), c.name), r.id
  FROM reached r CROSS JOIN graph_calls c ON c.source = r.id
  WHERE c.callee IS NULL AND c.name NOT NULL AND r.depth < :depth
  GROUP BY c.name
)
SELECT depth, path, callee, (SELECT name FROM functions WHERE function_id = through & 0xffffffff) AS through
FROM results
ORDER BY depth, path, callee
