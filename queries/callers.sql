-- The functions that call a function directly.
-- :function  a symbol, a demangled name with or without its parameters, or a glob
-- :path = *  only files that match this glob
WITH
-- include _named
SELECT c.path, coalesce(f.demangled, f.name) AS caller, c.callee, count(*) AS calls, sum(c.is_tail) AS tail_calls
FROM calls c CROSS JOIN functions f USING (function_id)
WHERE c.callee IN named AND c.path GLOB :path
GROUP BY c.function_id, c.callee
ORDER BY calls DESC, c.path, caller, c.callee
