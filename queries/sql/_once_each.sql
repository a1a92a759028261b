-- Of the files in `considered`, those whose code no other of them holds. So a copy counts when it is chosen alone.
-- Each file lists its holders and itself, so that `considered`, which may be large to parse, is named only once.
picked(file_id) AS MATERIALIZED (
  SELECT file_id FROM (
    SELECT c.file_id, h.value != c.path AND max(h.value = c.path) OVER (PARTITION BY c.snapshot, h.value) AS is_held
    FROM considered c CROSS JOIN json_each(json_insert(coalesce(c.held_by, '[]'), '$[#]', c.path)) h)
  GROUP BY file_id HAVING :copies OR NOT max(is_held)
)
