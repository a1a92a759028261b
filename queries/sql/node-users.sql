-- The nodes, attachments and debug records that refer to a metadata node.
-- With a :depth above 1, also the nodes that refer to those nodes.
-- :path  the IR file, or a glob
-- :node  the node's number, without the `!`
-- :depth = 1  the most links to follow backwards
WITH RECURSIVE start(file_id, path, node) AS MATERIALIZED (
  SELECT file_id, path, CAST(ltrim(:node, '!') AS INTEGER) FROM files WHERE path = :path OR path GLOB :path
),
-- Links are stored by the node that they leave. Materialising them lets SQLite index them by their target.
links AS MATERIALIZED (
  SELECT l.file_id, l.node, l.field, l.target FROM start s CROSS JOIN metadata_links l USING (file_id)
),
reached(file_id, node, depth) AS (
  SELECT file_id, node, 0 FROM start
  UNION
  SELECT l.file_id, l.node, r.depth + 1
  FROM reached r CROSS JOIN links l ON l.file_id = r.file_id AND l.target = r.node
  WHERE r.depth + 1 < :depth
),
targets AS (
  SELECT file_id, node, min(depth) + 1 AS depth FROM reached GROUP BY file_id, node
)
SELECT m.path, t.depth, m.kind, '!' || l.node AS user, NULL AS idx, l.field, l.target
FROM targets t CROSS JOIN links l ON l.file_id = t.file_id AND l.target = t.node
CROSS JOIN metadata m ON m.file_id = l.file_id AND m.node = l.node
UNION ALL
SELECT s.path, 1, 'named metadata', '!' || n.name, NULL, n.pos, s.node
FROM start s CROSS JOIN named_metadata n USING (file_id, node)
UNION ALL
SELECT s.path, 1, 'attachment', coalesce(a.function, a.symbol), a.idx, a.kind, s.node
FROM attachments a CROSS JOIN start s USING (file_id, node) WHERE a.file_id IN (SELECT file_id FROM start)
UNION ALL
SELECT s.path, 1, 'debug record', r.function, r.idx, r.kind, s.node
FROM start s CROSS JOIN debug_records r USING (path, node)
ORDER BY 1, 2, 3, 4, 5, 6
