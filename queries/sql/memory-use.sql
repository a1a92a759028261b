-- The flash and RAM that each binary takes, as `ld --print-memory-usage` counts them.
-- Flash is what is loaded from the file. RAM is what is writable or is copied, and takes in no stack or heap unless a
-- section reserves it. An object counts all its loaded sections, though a linker may drop some.
-- :path = *  only files that match this glob
-- :copies = 0  1 to count a file even if another that matches holds its code
-- needs sizes
WITH
-- include _picked
SELECT path, flash, ram, kind, code_bytes, constant_bytes, data_bytes
FROM binaries
WHERE file_id IN picked
ORDER BY kind = 'object', flash DESC, path
