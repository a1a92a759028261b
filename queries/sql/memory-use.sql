-- The flash and RAM that each binary takes. For firmware these are the figures of `ld --print-memory-usage`.
-- For a hosted program they are the bytes that its sections load from the file, and those of its writable sections. No
-- stack or heap counts unless a section reserves it. An object counts all its loaded sections.
-- :path = *  only files that match this glob
-- :copies = 0  1 to count a file even if another that matches holds its code
-- needs sizes
WITH
-- include _picked
SELECT path, flash, ram, kind, code_bytes, constant_bytes, data_bytes
FROM binaries
WHERE file_id IN picked
ORDER BY kind = 'object', flash DESC, path
