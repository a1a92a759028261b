-- include _call_sites
,
-- include _called
,
-- Only the files that know one of the names need be searched.
own_names(name) AS MATERIALIZED (
  SELECT name FROM spelled UNION SELECT f.name FROM wanted CROSS JOIN functions f USING (function_id)
),
graph_sought(name) AS MATERIALIZED (
  SELECT name FROM own_names
  UNION
  SELECT s.name FROM (SELECT DISTINCT file_id FROM wanted) CROSS JOIN symbols s USING (file_id)
  WHERE s.kind IN ('alias', 'ifunc') AND s.value IN own_names
),
candidates(file_id) AS MATERIALIZED (
  SELECT file_id FROM graph_sought CROSS JOIN symbols USING (name)
  UNION SELECT f.file_id FROM graph_sought CROSS JOIN calls c ON c.callee = graph_sought.name CROSS JOIN functions f USING (function_id)
),
graph_offered AS (SELECT n.* FROM graph_sought CROSS JOIN graph_names n USING (name))
