-- The functions that call a function directly.
-- A call counts under any of the function's aliases and spellings, and through a constant table of pointers.
-- :function  a symbol, a demangled name with or without its parameters, or a glob
-- :path = *  only files that match this glob
WITH RECURSIVE
-- include _named
,
-- include _call_sites
,
-- include _called
,
-- Only the files that know one of the names need be searched.
own_names(name) AS MATERIALIZED (
  SELECT name FROM spelled UNION SELECT f.name FROM wanted CROSS JOIN functions f USING (function_id)
),
all_names(name) AS MATERIALIZED (
  SELECT name FROM own_names
  UNION
  SELECT s.name FROM (SELECT DISTINCT file_id FROM wanted) CROSS JOIN symbols s USING (file_id)
  WHERE s.kind IN ('alias', 'ifunc') AND s.value IN own_names
),
candidates(file_id) AS MATERIALIZED (
  SELECT file_id FROM all_names CROSS JOIN symbols USING (name)
  UNION SELECT f.file_id FROM all_names CROSS JOIN calls c ON c.callee = all_names.name CROSS JOIN functions f USING (function_id)
),
graph_sites AS MATERIALIZED (SELECT * FROM graph_all_sites WHERE file_id IN candidates AND +name IN all_names),
graph_offered AS (SELECT n.* FROM all_names CROSS JOIN graph_names n USING (name)),
-- include _binding
,
-- include _direct_calls
SELECT f.path, coalesce(f.demangled, f.name) AS caller, c.name AS callee, count(*) AS calls,
  sum(c.is_tail) AS tail_calls
FROM (SELECT DISTINCT caller, idx, name, is_tail FROM direct_calls) c
CROSS JOIN functions f ON f.function_id = c.caller
WHERE f.path GLOB :path
GROUP BY c.caller, c.name
ORDER BY calls DESC, f.path, caller, callee
