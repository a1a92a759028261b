-- The code and data of the picked linked files, by where they came from.
linked_bytes AS (
  SELECT z.file_id, z.path, b.map_file, z.library, z.object, z.folder, sum(iif(z.kind = 'code', memory_size, 0)) AS code,
    sum(iif(z.kind IN ('constants', 'strings'), memory_size, 0)) AS constants,
    sum(iif(z.kind IN ('data', 'bss'), memory_size, 0)) AS data, sum(memory_size) AS bytes,
    sum(iif(NOT is_in_ram AND is_firmware, memory_size, file_size)) AS stored, sum(memory_size * is_in_ram) AS ram
  FROM binaries b CROSS JOIN sizes z USING (file_id)
  WHERE b.file_id IN picked AND b.kind != 'object' AND z.kind IN ('code', 'constants', 'strings', 'data', 'bss')
  GROUP BY z.file_id, z.library, z.object, z.folder
)
