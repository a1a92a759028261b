-- Rust's bounds checks and other panics that a loop can reach, deepest first.
-- A panic never returns, so its call lies outside the loop: `depth` is that of the loop that branches to it, or that
-- calls the function which holds it. `through` is that function, and NULL where the panic is the loop's own.
-- :function = *  only functions with this symbol or demangled name, or that match this glob
-- :path = *  only files that match this glob
-- :limit = 50  the most rows; -1 for all
-- :copies = 0  1 to count a file even if another that matches holds its code
WITH RECURSIVE
-- include _picked_named
,
-- include _call_graph
,
panic_names AS MATERIALIZED (
  SELECT DISTINCT name, demangled,
    CASE WHEN demangled GLOB '*panic_bounds_check*' THEN 'bounds check'
      WHEN demangled GLOB '*slice*fail*' OR demangled GLOB '*len_mismatch*' THEN 'slice range'
      WHEN demangled GLOB '*by_zero*' THEN 'division by zero'
      WHEN demangled GLOB '*_overflow*' THEN 'overflow'
      WHEN demangled GLOB '*unwrap_failed*' OR demangled GLOB '*expect_failed*' THEN 'unwrap'
      ELSE 'panic' END AS kind
  FROM symbols
  WHERE (demangled GLOB 'core::panicking::*' OR demangled GLOB 'std::panicking::begin_panic*'
      OR demangled GLOB 'core::*::*_fail*' OR demangled GLOB 'core::cell::panic_*')
    -- These run only while another panic unwinds.
    AND demangled NOT GLOB '*panic_in_cleanup*' AND demangled NOT GLOB '*panic_cannot_unwind*'
),
sites AS MATERIALIZED (
  SELECT DISTINCT c.caller, c.idx, p.kind, p.demangled AS panic FROM graph_sites c CROSS JOIN panic_names p USING (name)
),
panicking(id) AS MATERIALIZED (SELECT function_id FROM panic_names CROSS JOIN functions USING (name)),
-- What each function can panic with, itself or through others. What a panic goes on to call is left out.
panics(id, kind, panic) AS (
  SELECT caller, kind, panic FROM sites WHERE caller NOT IN panicking
  UNION
  SELECT g.caller, p.kind, p.panic FROM panics p CROSS JOIN call_graph g ON g.callee = p.id
  WHERE g.caller NOT IN panicking
),
loop_blocks AS MATERIALIZED (
  SELECT b.function_id, b.block, b.loop_depth
  FROM functions f CROSS JOIN blocks b USING (function_id)
  WHERE f.file_id IN (SELECT file_id FROM symbols WHERE name GLOB '*17h????????????????E*' OR name GLOB '*_R[NI]*')
    AND f.file_id IN picked AND (:function = '*' OR f.name IN named) AND b.loop_depth > 0
),
-- A way out of a loop that has no further choice in it.
exits(function_id, block, depth) AS (
  SELECT b.function_id, e.target, b.loop_depth
  FROM loop_blocks b CROSS JOIN edges e ON e.function_id = b.function_id AND e.source = b.block
  UNION
  SELECT x.function_id, e.target, x.depth
  FROM exits x CROSS JOIN edges e ON e.function_id = x.function_id AND e.source = x.block
  WHERE (SELECT count(*) FROM edges o WHERE o.function_id = x.function_id AND o.source = x.block) = 1
),
deepest_exits AS MATERIALIZED (SELECT function_id, block, max(depth) AS depth FROM exits GROUP BY 1, 2),
callee_panics AS MATERIALIZED (SELECT * FROM panics),
found AS (
  SELECT s.caller, s.idx, x.depth, s.kind, s.panic, NULL AS through
  FROM sites s CROSS JOIN instructions i ON i.function_id = s.caller AND i.idx = s.idx
  CROSS JOIN deepest_exits x ON x.function_id = s.caller AND x.block = i.block
  UNION
  SELECT c.caller, c.idx, b.loop_depth, p.kind, p.panic, c.callee
  FROM graph_calls c CROSS JOIN callee_panics p ON p.id = c.callee
  CROSS JOIN instructions i ON i.function_id = c.caller AND i.idx = c.idx
  CROSS JOIN loop_blocks b ON b.function_id = c.caller AND b.block = i.block
)
SELECT f.path, coalesce(f.demangled, f.name) AS function, depth, kind, panic,
  (SELECT coalesce(demangled, name) FROM functions WHERE function_id = through) AS through,
  (SELECT source_file || ':' || source_line FROM instructions WHERE function_id = caller AND idx = found.idx) AS source
FROM found CROSS JOIN functions f ON f.function_id = caller
ORDER BY depth DESC, f.path, f.name, found.idx, kind, panic
LIMIT :limit
