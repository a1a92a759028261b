-- Of the files in `considered`, those whose code no other of them holds. So a copy counts when it is chosen alone.
picked(file_id) AS MATERIALIZED (
  SELECT file_id FROM considered c
  WHERE :copies OR held_by ISNULL OR NOT EXISTS (
    SELECT 1 FROM json_each(c.held_by) h WHERE (c.snapshot, h.value) IN (SELECT snapshot, path FROM considered))
)
