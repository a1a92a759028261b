-- Each name of a function: its own, an alias, or that of an ifunc, which stands for its resolver.
graph_names(file_id, name, function_id, own_name) AS NOT MATERIALIZED (
  SELECT s.file_id, s.name, f.function_id, f.name
  FROM symbols s CROSS JOIN functions f
    ON f.file_id = s.file_id AND f.name = iif(s.kind = 'function', s.name, coalesce(s.value, s.name))
  WHERE s.defined AND (s.kind IN ('alias', 'ifunc') OR (s.kind = 'function' AND f.linkage IS s.linkage))
)
