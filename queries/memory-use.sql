-- The flash and RAM that each binary takes, as `ld --print-memory-usage` counts them.
-- Flash is what is loaded from the file. RAM is what is writable or is copied, and takes in no stack or heap unless a
-- section reserves it. An object counts all its loaded sections, though a linker may drop some.
-- :path = *  only files that match this glob
-- needs sizes
SELECT path, flash, ram, kind, code_bytes, constant_bytes, data_bytes
FROM binaries
WHERE path GLOB :path
ORDER BY kind = 'object', flash DESC, path
