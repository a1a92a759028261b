-- What a function and its cold parts call.
-- Indirect calls are in the row whose `callee` is NULL.
-- :function  a symbol, a demangled name with or without its parameters, or a glob
-- :path = *  only files that match this glob
-- :copies = 0  1 to count a file even if another that matches holds its code
WITH
-- include _picked_named
,
callers AS MATERIALIZED (
  SELECT function_id, file_id, path, coalesce(parent, name) AS caller, n_expanded FROM functions
  WHERE (name IN named OR parent IN named) AND file_id IN picked
),
-- The use of a macro is one instruction, and only `uses` has all of its calls.
made AS (
  SELECT f.*, c.callee, c.is_tail FROM callers f CROSS JOIN calls c USING (function_id) WHERE f.n_expanded ISNULL
  UNION ALL
  SELECT f.*, u.target, u.is_tail FROM callers f CROSS JOIN uses u USING (file_id, function_id)
  WHERE f.n_expanded NOT NULL AND u.kind = 'call' AND u.via IS NOT 'part'
)
SELECT path, caller, coalesce((SELECT demangled FROM symbols s WHERE s.name = c.callee LIMIT 1), c.callee) AS callee,
  count(*) AS calls, sum(is_tail) AS tail_calls
FROM made c
GROUP BY file_id, caller, c.callee
ORDER BY path, caller, calls DESC, 3
