-- include _named
,
-- `picked`: the files that match :path, less the copies of others that match. Only a file that knows :function stands
-- for a copy, since a linker may have dropped the function, and stripping its name.
considered AS MATERIALIZED (
  SELECT file_id, snapshot, path, held_by FROM files
  WHERE path GLOB :path AND (:function = '*'
    OR file_id IN (SELECT file_id FROM named CROSS JOIN symbols USING (name) UNION
      SELECT file_id FROM named CROSS JOIN functions USING (name)))
),
-- include _once_each
