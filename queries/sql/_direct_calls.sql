-- The rows of `graph_calls`. In those that call :function, `called_as` is the name to show for it.
marked_calls AS (
  SELECT c.*, CASE WHEN c.via IS 'part' THEN NULL WHEN c.name IN spelled THEN c.name ELSE w.name END AS called_as
  FROM graph_calls c LEFT JOIN wanted w ON w.function_id = c.callee
)
