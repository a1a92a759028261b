-- The chains of calls in machine code that use the most stack.
-- A tail call frees its caller's frame. `stack_bytes` is the worst case only where the function can reach, on this chain
-- or another, no recursion, no indirect call with unknown targets, no frame that grows at run time, and no callee whose
-- body is not known or whose frame is not proved.
-- `is_cut` is 1 where the chain goes on beyond :depth; `stack_bytes` is of all of it.
-- :function = *  only chains that start at this symbol or demangled name, or that match this glob
-- :depth = 30  the most functions to list in a chain
-- :path = *  only chains that start in files that match this glob
-- :limit = 10  the most rows; -1 for all
-- :copies = 0  1 to count a file even if another that matches holds its code
WITH RECURSIVE
-- include _picked_named
,
-- include _function_names
,
starts AS MATERIALIZED (
  SELECT function_id, demangled FROM functions
  WHERE parent IS NULL AND file_id IN picked AND iif(:function = '*',
    function_id NOT IN (SELECT target_id FROM uses WHERE via = 'part' AND target_id NOT NULL),
    function_id IN (SELECT n.function_id FROM named CROSS JOIN graph_names n USING (name)))
),
-- A library's function has more rows where programs override its callees. It has the flags of all, and the deepest chain.
depths AS MATERIALIZED (
  SELECT function_id, d.program_id, d.path, d.function AS name, s.demangled, d.stack_bytes,
    row_number() OVER (PARTITION BY function_id ORDER BY d.stack_bytes DESC, d.program_id) AS place,
    max(d.is_recursive) OVER own AS is_recursive, max(d.has_indirect_call) OVER own AS has_indirect_call,
    max(d.has_dynamic_frame) OVER own AS has_dynamic_frame, max(d.has_unknown_callee) OVER own AS has_unknown_callee
  FROM starts s CROSS JOIN stack_depths d USING (function_id)
  WINDOW own AS (PARTITION BY function_id)
),
chosen AS MATERIALIZED (
  SELECT * FROM (SELECT *, rank() OVER (ORDER BY stack_bytes DESC) AS ranking FROM depths WHERE place = 1)
  WHERE ranking <= :limit OR :limit < 0
),
chains(start, length, chain, next_id, next_program_id) AS (
  SELECT function_id, 0, NULL, function_id, program_id FROM chosen
  UNION ALL
  SELECT c.start, c.length + 1, coalesce(c.chain || ' > ', '') || d.function, d.next_id, d.next_program_id
  FROM chains c CROSS JOIN stack_depths d ON d.function_id = c.next_id AND d.program_id IS c.next_program_id
  WHERE c.length < :depth
)
SELECT s.path, coalesce(s.demangled, s.name) AS function, s.stack_bytes, c.length, c.next_id NOT NULL AS is_cut,
  s.is_recursive, c.chain, s.has_indirect_call, s.has_dynamic_frame, s.has_unknown_callee
FROM chains c CROSS JOIN chosen s ON s.function_id = c.start
WHERE c.next_id ISNULL OR c.length = :depth
ORDER BY s.stack_bytes DESC, c.length DESC, s.path, function
LIMIT :limit
