-- How much of each region of memory each program uses, as `ld --print-memory-usage` counts it.
-- Firmware whose regions are not known has one row, in which the rest is NULL.
-- :path = *  only files that match this glob
-- :copies = 0  1 to count a file even if another that matches holds its code
-- needs regions
WITH
-- include _picked
SELECT b.path, region, iif(origin ISNULL, NULL, printf('0x%08x', origin)) AS origin, used, length, length - used AS free,
  round(100.0 * used / length, 2) AS percent
FROM binaries b LEFT JOIN regions r USING (file_id)
WHERE file_id IN picked AND b.is_firmware
ORDER BY b.path, r.pos
