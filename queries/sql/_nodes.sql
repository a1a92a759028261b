-- The nodes of `reachability` that :symbol names, by any of their names.
meant(file_id, name, address) AS MATERIALIZED (
  SELECT file_id, name, address FROM symbols WHERE name = :symbol AND path GLOB :path
  UNION
  SELECT file_id, name, address FROM symbols
  WHERE NOT EXISTS (SELECT 1 FROM symbols WHERE name = :symbol AND path GLOB :path) AND path GLOB :path
    AND (name GLOB :symbol OR demangled GLOB :symbol OR demangled = :symbol OR instr(demangled, :symbol || '(') = 1
      OR instr(demangled, '[abi:') AND EXISTS (
        -- include _untagged
        SELECT 1 FROM untagged WHERE text GLOB :symbol OR text = :symbol OR instr(text, :symbol || '(') = 1))
),
considered AS MATERIALIZED (
  SELECT file_id, snapshot, path, held_by FROM files WHERE file_id IN (SELECT file_id FROM meant)
),
-- include _once_each
,
nodes AS MATERIALIZED (
  SELECT * FROM reachability
  WHERE file_id IN picked AND (
    (file_id, address) IN (SELECT file_id, address FROM meant)
    OR address ISNULL AND (file_id, name) IN (SELECT file_id, name FROM meant))
)
