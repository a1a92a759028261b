-- The functions that call a function directly.
-- A call counts under any of the function's aliases and spellings, and through a constant table of pointers.
-- :function  a symbol, a demangled name with or without its parameters, or a glob
-- :path = *  only files that match this glob
-- :copies = 0  1 to count a file even if another that matches holds its code
WITH RECURSIVE
-- include _named
,
-- include _call_candidates
,
considered AS MATERIALIZED (
  SELECT file_id, snapshot, path, held_by FROM files WHERE path GLOB :path AND file_id IN candidates
),
-- include _once_each
,
-- This stands in for the whole graph. Looking up a target takes time, so that of a call by another name is left out.
graph_calls AS MATERIALIZED (
  SELECT c.function_id AS caller, c.idx, c.callee AS name, c.target_id AS callee, c.is_tail, c.via
  FROM picked CROSS JOIN call_targets c USING (file_id)
  WHERE c.is_bound OR c.callee IN (SELECT name FROM spelled UNION SELECT own_name FROM wanted)
),
-- include _direct_calls
SELECT f.path, coalesce(f.demangled, f.name) AS caller, c.name AS callee, count(*) AS calls,
  sum(c.is_tail) AS tail_calls
FROM (SELECT DISTINCT caller, idx, called_as AS name, is_tail FROM marked_calls WHERE called_as NOT NULL) c
CROSS JOIN functions f ON f.function_id = c.caller
GROUP BY c.caller, c.name
ORDER BY calls DESC, f.path, caller, callee
