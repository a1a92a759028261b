-- The chains of calls in machine code that use the most stack.
-- A tail call frees its caller's frame. `stack_bytes` is the worst case only where every flag is 0. `is_cut` is 1
-- where the chain stopped at :depth. The others say that the function can reach, on this chain or another, recursion,
-- an indirect call with unknown targets, a frame that grows at run time, or a callee whose body or frame is not known.
-- :function = *  only chains that start at this symbol or demangled name, or that match this glob
-- :depth = 30  the most functions in a chain
-- :path = *  only chains that start in files that match this glob
-- :limit = 10  the most rows; -1 for all
-- :copies = 0  1 to count a file even if another that matches holds its code
WITH RECURSIVE
-- include _picked_named
,
-- include _call_graph
,
-- include _stack_calls
,
starts AS MATERIALIZED (
  SELECT function_id FROM functions
  WHERE isa != 'llvm' AND parent IS NULL AND file_id IN picked AND iif(:function = '*',
    function_id NOT IN (SELECT part FROM owners),
    function_id IN (SELECT n.function_id FROM named CROSS JOIN graph_names n USING (name)))
),
-- `callee` is -1 for a function's indirect calls, and -2 for its callees with no body.
steps AS MATERIALIZED (
  SELECT g.*, coalesce(f.frame_size, 0) AS size
  FROM (
    SELECT owner AS caller, CAST(coalesce(target, iif(name ISNULL, -1, -2)) AS INTEGER) AS callee,
      min(is_tail) AS is_tail
    FROM stack_calls GROUP BY 1, 2
  ) g CROSS JOIN functions f ON f.function_id = g.caller & 0xffffffff
  WHERE f.isa != 'llvm'
),
frames(id, frame_size, frame_is_dynamic) AS MATERIALIZED (
  SELECT coalesce(c.node, f.function_id), f.frame_size, f.frame_is_dynamic
  FROM functions f CROSS JOIN (VALUES (0), (1)) copy LEFT JOIN graph_copies c ON c.id = iif(copy.column1, f.function_id, NULL)
  WHERE f.isa != 'llvm' AND (c.id NOT NULL OR NOT copy.column1)
),
-- A call that holds a frame, and the tail calls after it. Only a ring of these is recursion.
nests(caller, callee, has_called) AS (
  SELECT id, id, 0 FROM frames
  UNION
  SELECT n.caller, s.callee, 1 FROM nests n CROSS JOIN steps s ON s.caller = n.callee WHERE s.is_tail = n.has_called
),
-- Every function also leads to 0, from which the first round finds them all.
nested AS MATERIALIZED (SELECT caller, CAST(iif(has_called, callee, 0) AS INTEGER) AS callee FROM nests),
-- Each round drops the functions that call none of those that are left. What stays can reach a ring.
rounds(ids, before) AS (
  VALUES (NULL, -1)
  UNION ALL
  SELECT (
      SELECT json_group_array(DISTINCT n.caller)
      FROM json_each(coalesce(ids, '[0]')) j CROSS JOIN nested n ON n.callee = j.value),
    json_array_length(ids)
  FROM rounds WHERE json_array_length(ids) IS NOT before
),
doubts(id, doubt) AS (
  SELECT j.value, 'recursion' FROM rounds CROSS JOIN json_each(ids) j WHERE json_array_length(ids) = before
  UNION VALUES (-1, 'indirect'), (-2, 'unknown')
  UNION SELECT id, iif(frame_size ISNULL, 'unknown', 'dynamic') FROM frames WHERE frame_size ISNULL OR frame_is_dynamic
  UNION SELECT s.caller, d.doubt FROM doubts d CROSS JOIN steps s ON s.callee = d.id
),
all_doubts(id, doubts) AS MATERIALIZED (SELECT id & 0xffffffff, group_concat(DISTINCT doubt) FROM doubts GROUP BY 1),
-- A row for each length, which maps a function to its deepest chain of that length: ten digits of bytes, so that
-- `max` picks it, and then the functions, as in `0000000096,12,7,`.
search(length, chains) AS (
  SELECT 1, json_group_object(CAST(id AS TEXT), printf('%010d,%d,', frame_size, id)) FROM frames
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
  SELECT c.key & 0xffffffff AS id, max(c.value) AS chain, max(s.length) >= :depth AS is_cut
  FROM search s CROSS JOIN json_each(s.chains) c
  GROUP BY 1
),
chosen AS MATERIALIZED (
  SELECT d.id, f.path, coalesce(f.demangled, f.name) AS function, CAST(d.chain AS INTEGER) AS stack_bytes, d.is_cut,
    '[' || trim(substr(d.chain, 11), ',') || ']' AS ids
  FROM deepest d CROSS JOIN functions f ON f.function_id = d.id
  WHERE d.id IN starts
  ORDER BY stack_bytes DESC, json_array_length(ids) DESC, f.path, f.name
  LIMIT :limit
)
SELECT path, function, stack_bytes, json_array_length(ids) AS length, is_cut,
  coalesce(doubts GLOB '*recursion*', 0) AS is_recursive,
  (SELECT group_concat((SELECT name FROM functions WHERE function_id = j.value & 0xffffffff), ' > ')
    FROM json_each(ids) j) AS chain,
  coalesce(doubts GLOB '*indirect*', 0) AS has_indirect_call,
  coalesce(doubts GLOB '*dynamic*', 0) AS has_dynamic_frame,
  coalesce(doubts GLOB '*unknown*', 0) AS has_unknown_callee
FROM chosen LEFT JOIN all_doubts USING (id)
ORDER BY stack_bytes DESC, length DESC, path, function
