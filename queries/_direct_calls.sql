direct_calls AS (
  SELECT c.source, c.caller, c.idx, iif(c.name IN spelled, c.name, w.name) AS name, c.is_tail
  FROM graph_calls c LEFT JOIN wanted w ON w.function_id = c.callee
  WHERE (w.function_id NOT NULL OR c.name IN spelled) AND c.via IS NOT 'part'
)
