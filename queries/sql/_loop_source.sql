-- The line of the loop `l`: that of its last branch, which goes round again.
  (SELECT i.source_file || ':' || i.source_line FROM blocks b CROSS JOIN instructions i
     ON i.function_id = b.function_id AND i.idx >= b.first_idx AND i.idx < b.first_idx + b.n_instructions
   WHERE b.function_id = l.function_id AND b.loop_header = l.loop_header AND i.source_line NOT NULL
   ORDER BY i.category = 'branch' DESC, i.idx DESC) AS source
