-- A loop's figures leave out the loops inside it. Scalar code also copies, zeroes and masks whole vector registers,
-- so moves and logic do not make a loop a vector loop.
loop_blocks AS MATERIALIZED (
  SELECT b.function_id, b.block, b.first_idx, b.n_instructions, b.loop_header, b.loop_depth
  FROM functions f CROSS JOIN blocks b USING (function_id)
  WHERE f.file_id IN picked AND (:function = '*' OR f.name IN named) AND b.loop_depth > 0
),
outer_loops AS MATERIALIZED (
  SELECT b.function_id || ' ' || b.loop_header
  FROM loop_blocks b CROSS JOIN edges e ON e.function_id = b.function_id AND e.source = b.block
  CROSS JOIN blocks t ON t.function_id = b.function_id AND t.block = e.target
  WHERE t.loop_depth > b.loop_depth
),
loops AS MATERIALIZED (
  SELECT b.function_id, b.loop_header AS header, b.loop_depth AS depth,
    b.function_id || ' ' || b.loop_header NOT IN outer_loops AS is_innermost,
    count(*) AS instructions,
    count(*) FILTER (WHERE i.category = 'call' AND i.text NOT LIKE '%@llvm.%') AS calls,
    max(i.vector_bits) FILTER (WHERE i.category NOT IN ('move', 'logic')) AS vector_bits,
    coalesce(max(i.type LIKE '<vscale%' OR i.extension GLOB 'sve*' OR i.extension GLOB 'zv*' OR i.extension = 'v'), 0)
      AS is_scalable,
    min(i.idx) FILTER (WHERE i.source_line NOT NULL) AS located_idx
  FROM loop_blocks b
  CROSS JOIN instructions i
    ON i.function_id = b.function_id AND i.idx >= b.first_idx AND i.idx < b.first_idx + b.n_instructions
  GROUP BY b.function_id, b.loop_header
)
