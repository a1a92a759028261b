-- Who imports a symbol that no file of the same ISA exports.
-- IR's intrinsics and the linker's own symbols are left out.
-- :symbol = *  only symbols that match this glob
-- :path = *  only files that match this glob
-- :copies = 0  1 to count a file even if another that matches holds its code
WITH
-- include _picked
,
exported AS MATERIALIZED (
  SELECT DISTINCT s.name, f.isa
  FROM files f CROSS JOIN symbols s USING (file_id)
  WHERE s.defined AND coalesce(s.linkage, '') NOT IN ('local', 'internal', 'private', 'available_externally')
)
SELECT s.name AS symbol, s.path, s.linkage, s.demangled
FROM files f CROSS JOIN symbols s USING (file_id)
WHERE NOT s.defined AND s.name GLOB :symbol AND f.file_id IN picked
  AND s.name NOT GLOB 'llvm.*' AND s.name NOT IN ('_GLOBAL_OFFSET_TABLE_', '__dso_handle')
  AND NOT EXISTS (SELECT 1 FROM exported e WHERE e.name = s.name AND e.isa = f.isa)
ORDER BY s.name, s.path
