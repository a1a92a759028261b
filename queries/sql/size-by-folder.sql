-- The code and data that each source folder brings into a linked file, with the folders below it.
-- The debug information tells a symbol's folder. With the linker's map, the rest counts for the folder of its object's
-- source, or else of the object or library itself. `own_bytes` leaves out the folders below; those add up to the file.
-- :path = *  only files that match this glob
-- :limit = 50  the most rows; -1 for all
-- :copies = 0  1 to count a file even if another that matches holds its code
-- needs sizes
WITH RECURSIVE
-- include _picked
,
-- include _linked_bytes
,
folders AS (
  SELECT file_id, path, folder, sum(code) AS code, sum(constants) AS constants, sum(data) AS data, sum(stored) AS stored,
    sum(ram) AS ram, sum(bytes) AS bytes
  FROM linked_bytes GROUP BY file_id, folder
),
-- Trimming every character but the slashes leaves a path up to its last one.
above (file_id, path, folder, is_own, code, constants, data, stored, ram, bytes) AS (
  SELECT file_id, path, folder, 1, code, constants, data, stored, ram, bytes FROM folders
  UNION ALL
  SELECT file_id, path, rtrim(rtrim(folder, replace(folder, '/', '')), '/'), 0, code, constants, data, stored, ram, bytes
  FROM above WHERE instr(ltrim(folder, '/'), '/')
),
summed AS (
  SELECT file_id, path, folder, sum(iif(is_own, bytes, 0)) AS own_bytes,
    sum(code) AS code_bytes, sum(constants) AS constant_bytes, sum(data) AS data_bytes, sum(stored) AS stored_bytes,
    sum(ram) AS ram_bytes, sum(bytes) AS bytes
  FROM above GROUP BY file_id, folder
),
-- A folder that holds nothing but one other would only repeat that one's row.
repeats AS (
  SELECT file_id, rtrim(rtrim(folder, replace(folder, '/', '')), '/') AS folder, bytes FROM summed WHERE folder NOT NULL
)
SELECT path, folder, code_bytes, constant_bytes, data_bytes, stored_bytes, ram_bytes, bytes, own_bytes
FROM summed
WHERE own_bytes OR (file_id, folder, bytes) NOT IN repeats
ORDER BY bytes DESC, path, folder
LIMIT :limit
