-- include _function_names
,
-- include _called
,
-- Other files may call it by its own name or any alias, and a linked file also through an ordinal or a forwarder.
graph_sought(name) AS MATERIALIZED (
  SELECT name FROM spelled
  UNION
  SELECT s.name FROM (SELECT DISTINCT file_id FROM wanted) CROSS JOIN symbols s USING (file_id)
  WHERE iif(s.kind IN ('alias', 'ifunc'), coalesce(s.value, s.name), s.name) IN (SELECT own_name FROM wanted)
  UNION
  SELECT b.name FROM binaries l CROSS JOIN bindings b USING (file_id)
  WHERE l.kind != 'object' AND b.target_id IN (SELECT function_id FROM wanted)
),
-- Only the files that know one of the names need be searched.
candidates(file_id) AS MATERIALIZED (
  SELECT DISTINCT j.value FROM graph_sought n CROSS JOIN json_each((
    SELECT json_group_array(file_id) FROM (
      SELECT file_id FROM symbols WHERE name = n.name
      UNION ALL SELECT f.file_id FROM calls c CROSS JOIN functions f USING (function_id) WHERE c.callee = n.name))) j
)
