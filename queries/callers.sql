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
graph_searched AS MATERIALIZED (SELECT file_id, has_uses, 0 AS is_whole FROM graph_files WHERE file_id IN candidates),
-- include _binding
,
-- include _direct_calls
,
considered AS MATERIALIZED (
  SELECT file_id, snapshot, path, held_by FROM files WHERE path GLOB :path AND file_id IN candidates
),
-- include _once_each
SELECT f.path, coalesce(f.demangled, f.name) AS caller, c.name AS callee, count(*) AS calls,
  sum(c.is_tail) AS tail_calls
FROM (SELECT DISTINCT caller, idx, name, is_tail FROM direct_calls) c
CROSS JOIN functions f ON f.function_id = c.caller
WHERE f.file_id IN picked
GROUP BY c.caller, c.name
ORDER BY calls DESC, f.path, caller, callee
