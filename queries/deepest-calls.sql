-- The chains of direct calls in machine code that use the most stack.
-- A tail call frees its caller's frame. `stack_bytes` is a lower bound: indirect calls, functions that no file
-- defines and the dynamic part of a frame count as nothing, and a chain holds each function once. With recursion
-- the chain is a deep one and need not be the deepest. `is_cut` is 1 where it stopped at :depth.
-- :function = *  only chains that start at this symbol or demangled name, or that match this glob
-- :depth = 30  the most functions in a chain
-- :path = *  only chains that start in files that match this glob
-- :limit = 10  the most rows; -1 for all
WITH RECURSIVE
-- include _named
,
-- include _call_graph
,
frames(id, size) AS MATERIALIZED (
  SELECT function_id, coalesce(frame_size, 0) FROM functions WHERE isa != 'llvm'
),
steps(caller, callee, size, is_tail) AS MATERIALIZED (
  SELECT g.caller, g.callee, f.size, g.is_tail FROM call_graph g JOIN frames f ON f.id = g.caller
),
-- A row for each length, which maps a function to its deepest chain of that length: ten digits of bytes, so that
-- `max` picks it, and then the functions, as in `0000000096,12,7,`.
search(length, chains) AS (
  SELECT 1, json_group_object(CAST(id AS TEXT), printf('%010d,%d,', size, id)) FROM frames
  UNION ALL
  SELECT length + 1, (
    SELECT json_group_object(CAST(caller AS TEXT), printf('%010d,%d%s', bytes, caller, substr(chain, 11))) FROM (
      SELECT s.caller, c.value AS chain,
        max(iif(s.is_tail, max(s.size, CAST(c.value AS INTEGER)), s.size + CAST(c.value AS INTEGER))) AS bytes
      FROM json_each(chains) c CROSS JOIN steps s ON s.callee = CAST(c.key AS INTEGER)
      WHERE NOT instr(c.value, ',' || s.caller || ',')
      GROUP BY s.caller))
  FROM search WHERE chains != '{}' AND length < :depth
),
deepest AS (
  SELECT CAST(c.key AS INTEGER) AS id, s.length, max(c.value) AS chain
  FROM search s CROSS JOIN json_each(s.chains) c
  GROUP BY 1
),
chosen AS MATERIALIZED (
  SELECT f.path, coalesce(f.demangled, f.name) AS function, CAST(d.chain AS INTEGER) AS stack_bytes, d.length,
    '[' || trim(substr(d.chain, 11), ',') || ']' AS ids
  FROM deepest d CROSS JOIN functions f ON f.function_id = d.id
  WHERE f.path GLOB :path AND (:function = '*' OR f.name IN named) AND f.parent IS NULL
  ORDER BY stack_bytes DESC, d.length DESC, f.path, f.name
  LIMIT :limit
)
SELECT path, function, stack_bytes, length, length >= :depth AS is_cut,
  EXISTS (
    SELECT 1 FROM json_each(ids) a CROSS JOIN steps s ON s.caller = a.value CROSS JOIN json_each(ids) b
    WHERE b.value = s.callee AND b.key <= a.key
  ) AS is_recursive,
  (SELECT group_concat((SELECT name FROM functions WHERE function_id = j.value), ' > ') FROM json_each(ids) j) AS chain
FROM chosen
ORDER BY stack_bytes DESC, length DESC, path, function
