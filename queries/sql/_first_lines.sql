-- The first source line of each loop in the functions of `chosen`.
first_lines AS MATERIALIZED (
  SELECT b.function_id, b.loop_header, i.source_file || ':' || i.source_line AS source, min(i.idx)
  FROM (SELECT DISTINCT function_id FROM chosen) CROSS JOIN blocks b USING (function_id)
  CROSS JOIN instructions i
    ON i.function_id = b.function_id AND i.idx >= b.first_idx AND i.idx < b.first_idx + b.n_instructions
  WHERE b.loop_depth > 0 AND i.source_line NOT NULL
  GROUP BY b.function_id, b.loop_header
)
