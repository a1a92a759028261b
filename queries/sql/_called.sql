-- What :function may be called as: its spellings, the functions that they name, and the aliases of those.
spelled(name) AS MATERIALIZED (
  SELECT name FROM named UNION SELECT name FROM symbols WHERE plain_name NOT NULL AND plain_name GLOB :function
),
wanted AS MATERIALIZED (
  SELECT n.function_id, n.file_id, n.own_name, min(n.name) AS name
  FROM spelled CROSS JOIN graph_names n USING (name) GROUP BY 1
)
