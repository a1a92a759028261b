-- How each binary is hardened: PIE, RELRO, NX, FORTIFY, the stack protector and the loader's properties.
-- NULL means that a protection does not apply or cannot be told. The `binaries` view says what counts in each format.
-- `protected` counts the functions with a stack protector. Binaries that codegendb 0.1 stored have only NULLs.
-- :path = *  only files that match this glob
-- :copies = 0  1 to count a file even if another that matches holds its code
WITH
-- include _picked
SELECT f.path, b.kind, b.is_pie, b.relro, b.is_nx, b.is_fortified,
  (SELECT sum(has_stack_protector) FROM functions x WHERE x.file_id = f.file_id) AS protected,
  (SELECT count(*) FROM functions x WHERE x.file_id = f.file_id) AS functions,
  b.properties, b.has_wx_segment, b.has_text_relocations, b.needed_versions
FROM files f LEFT JOIN binaries b USING (file_id)
WHERE f.format = 'binary' AND f.status != 'skipped' AND f.file_id IN picked
ORDER BY f.path
