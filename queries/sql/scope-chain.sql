-- A metadata node and the scopes around it, innermost first.
-- `inlined_at` is the node to ask about next for the place that a location was inlined into.
-- :path  the IR file, or a glob
-- :node  the node's number, without the `!`
WITH RECURSIVE chain(file_id, depth, node, seen) AS (
  SELECT file_id, 0, CAST(ltrim(:node, '!') AS INTEGER), ',' FROM files WHERE path = :path OR path GLOB :path
  UNION ALL
  SELECT c.file_id, c.depth + 1, l.target, c.seen || c.node || ','
  FROM chain c CROSS JOIN metadata_links l ON l.file_id = c.file_id AND l.node = c.node
  WHERE l.field = 'scope' AND NOT instr(c.seen || c.node || ',', ',' || l.target || ',')
)
SELECT m.path, c.depth, c.node, m.kind,
  coalesce(json_extract(m.fields, '$.name'), json_extract(m.fields, '$.filename')) AS name,
  json_extract(m.fields, '$.line') AS line,
  (SELECT target FROM metadata_links l
   WHERE l.file_id = c.file_id AND l.node = c.node AND l.field = 'inlinedAt') AS inlined_at
FROM chain c CROSS JOIN metadata m ON m.file_id = c.file_id AND m.node = c.node
ORDER BY m.path, c.depth
