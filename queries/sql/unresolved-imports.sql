-- Who imports a symbol that no file offers it.
-- An object may get a symbol from any file of its ISA. A program or library gets only exports, in the version or from
-- the library that it names. IR's intrinsics and the linker's own symbols are left out.
-- :symbol = *  only symbols that match this glob
-- :path = *  only files that match this glob
-- :copies = 0  1 to count a file even if another that matches holds its code
WITH
-- include _picked
SELECT s.name AS symbol, s.path, s.linkage, s.demangled
FROM picked CROSS JOIN unresolved_symbols s USING (file_id)
WHERE s.name GLOB :symbol AND s.name NOT GLOB 'llvm.*' AND s.name NOT IN ('_GLOBAL_OFFSET_TABLE_', '__dso_handle')
ORDER BY s.name, s.path
