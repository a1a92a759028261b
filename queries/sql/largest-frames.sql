-- The functions that use the most stack.
-- A dynamic frame also grows at run time, by `alloca` or an array of variable length.
-- :path = *  only files that match this glob
-- :limit = 20  the most rows; -1 for all
-- :copies = 0  1 to count a file even if another that matches holds its code
WITH
-- include _picked
SELECT path, coalesce(demangled, name) AS function, frame_size, frame_is_dynamic AS is_dynamic
FROM functions
WHERE frame_size NOT NULL AND parent IS NULL AND file_id IN picked
ORDER BY frame_size DESC, path, name
LIMIT :limit
