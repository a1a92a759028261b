graph_linked AS MATERIALIZED (
  SELECT b.file_id, b.path, b.kind, b.soname, b.needed, f.target,
    substr(b.path, length(rtrim(b.path, replace(b.path, '/', ''))) + 1) AS file_name
  FROM binaries b CROSS JOIN files f USING (file_id) WHERE b.kind != 'object'
),
-- Windows ignores the case of a library's name.
graph_libraries(name, file_id, path, target) AS MATERIALIZED (
  SELECT DISTINCT iif(target GLOB '*coff*', lower(file_name), n.value), file_id, f.path, target
  FROM graph_linked f CROSS JOIN json_each(json_array(file_name, soname)) n
),
graph_folders(file_id, folder, rest) AS (
  SELECT file_id, '', path FROM graph_linked
  UNION ALL
  SELECT file_id, folder || substr(rest, 1, instr(rest, '/')), substr(rest, instr(rest, '/') + 1)
  FROM graph_folders WHERE instr(rest, '/')
),
-- Of several libraries with one name, a file gets the one that shares most of its folder.
graph_needs AS MATERIALIZED (
  SELECT file_id, position, library FROM (
    SELECT f.file_id, n.key AS position, l.file_id AS library,
      rank() OVER (PARTITION BY f.file_id, n.key ORDER BY max(length(d.folder)) DESC) AS nearness
    FROM graph_linked f CROSS JOIN json_each(f.needed) n
    CROSS JOIN graph_libraries l ON l.name = iif(f.target GLOB '*coff*', lower(n.value), n.value)
    CROSS JOIN graph_folders d ON d.file_id = f.file_id
    WHERE l.target = f.target AND substr(l.path, 1, length(d.folder)) = d.folder
    GROUP BY f.file_id, n.key, l.file_id)
  WHERE nearness = 1
),
-- The loader looks in a file, then in what it needs, breadth first. The limit ends a ring of libraries.
graph_loads(root, file_id, depth, branch, position) AS (
  SELECT file_id, file_id, 0, 0, 0 FROM graph_linked
  UNION
  SELECT l.root, n.library, l.depth + 1, iif(l.depth = 0, n.position, l.branch), n.position
  FROM graph_loads l CROSS JOIN graph_needs n USING (file_id)
  WHERE l.depth < 16
),
graph_order AS MATERIALIZED (
  SELECT root, file_id, min(depth << 32 | branch << 16 | position) AS place FROM graph_loads GROUP BY root, file_id
),
-- The programs that load each library. Only under ELF can a program take the place of a library's function.
graph_hosts AS MATERIALIZED (
  SELECT file_id, root AS program FROM graph_order
  WHERE file_id != root AND root IN (SELECT file_id FROM graph_linked WHERE kind = 'executable' AND target GLOB 'elf*')
)
