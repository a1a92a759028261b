-- The functions with the most indirect calls and jumps.
-- `jumps` stay in the function: jump tables and computed `goto`. A call through the PLT or GOT is direct.
-- :path = *  only files that match this glob
-- :limit = 50  the most rows; -1 for all
-- :copies = 0  1 to count a file even if another that matches holds its code
WITH
-- include _picked
,
found AS (
  SELECT function_id, NOT is_tail AS is_call, is_tail, 0 AS is_jump FROM calls WHERE kind = 'indirect'
  UNION ALL
  SELECT function_id, 0, 0, 1 FROM indirect_jumps
)
SELECT f.path, coalesce(f.demangled, f.name) AS function,
  sum(is_call) AS calls, sum(is_tail) AS tail_calls, sum(is_jump) AS jumps
FROM found CROSS JOIN functions f USING (function_id)
WHERE f.file_id IN picked
GROUP BY f.function_id
ORDER BY count(*) DESC, f.path, f.name
LIMIT :limit
