-- `picked`: the files that match :path, less the copies of others that match.
considered AS MATERIALIZED (SELECT file_id, snapshot, path, held_by FROM files WHERE path GLOB :path),
-- include _once_each
