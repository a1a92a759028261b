-- What a function and its cold parts call.
-- Indirect calls are in the row whose `callee` is NULL.
-- :function  a symbol, a demangled name with or without its parameters, or a glob
-- :path = *  only files that match this glob
-- :copies = 0  1 to count a file even if another that matches holds its code
WITH
-- include _picked_named
SELECT f.path, coalesce(f.parent, f.name) AS caller,
  coalesce((SELECT demangled FROM symbols s WHERE s.name = c.callee LIMIT 1), c.callee) AS callee,
  count(*) AS calls, sum(c.is_tail) AS tail_calls
FROM functions f CROSS JOIN calls c USING (function_id)
WHERE (f.name IN named OR f.parent IN named) AND f.file_id IN picked
GROUP BY f.file_id, caller, c.callee
ORDER BY f.path, caller, calls DESC, 3
