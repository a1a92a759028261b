-- include _load_order
,
-- Binds the calls of `graph_sites` to the definitions of `graph_offered`, as the linker and the loader would.
-- SQLite parses a table of this clause anew wherever it is named, so each is named as few times as can be.
-- `own` is a definition in the caller's file, which another may override.
graph_imports AS MATERIALIZED (
  SELECT i.*, fi.isa, fi.format, fi.target, fi.kind, fi.has_uses,
    substr(i.name, 1, iif(fi.target GLOB 'elf*', instr(i.name || '@', '@') - 1, length(i.name))) AS stem,
    (SELECT version FROM symbols s WHERE s.name = i.name AND s.file_id = i.file_id) AS version
  FROM (
    SELECT file_id, bound_by AS name, max(target_id) AS own FROM graph_sites WHERE bound_by NOT NULL GROUP BY 1, 2
  ) i CROSS JOIN graph_files fi USING (file_id)
),
-- Who may be bound to a definition: any file, only those that have none of their own, or only its own file.
-- Equal copies of a weak function in objects count once.
graph_offers AS MATERIALIZED (
  SELECT *, min(function_id) FROM (
    SELECT n.*, fi.isa, fi.format, fi.target, fi.kind,
      iif(fi.target GLOB 'elf*' AND n.version NOT NULL, replace(n.name, '@' || n.version, ''), n.name) AS stem,
      iif(way.column1, fi.file_id, -(fi.kind = 'object'
        AND (n.linkage GLOB 'weak*' OR n.linkage GLOB 'linkonce*' OR n.linkage = 'available_externally'))) AS audience
    FROM graph_offered n CROSS JOIN graph_files fi USING (file_id) CROSS JOIN (VALUES (0), (1)) way
    WHERE iif(way.column1, NOT fi.has_uses, n.linkage NOT IN ('local', 'internal', 'private')))
  GROUP BY name, isa, format, target, audience, iif(audience < 0, fingerprint, function_id)
),
-- An object gets a strong definition before a weak one, one from a file like itself, and a library's last.
-- A linked file gets the first in its own order of loading. The call's own target, or none, is the last resort.
graph_matches AS MATERIALIZED (
  SELECT i.file_id, i.name, i.kind, d.file_id AS exporter, coalesce(d.function_id, i.own) AS function_id,
    CASE
      WHEN d.function_id ISNULL THEN CASE WHEN i.own ISNULL THEN 1 << 60 WHEN i.kind = 'object' THEN 4 ELSE 1 END
      WHEN d.audience > 0 THEN -1
      WHEN i.kind != 'object' THEN coalesce(o.place, 1 << 61)
      WHEN d.kind = 'library' THEN 16
      ELSE -8 * d.audience + 2 * (d.format != i.format) + (d.target IS NOT i.target)
    END AS place
  FROM graph_imports i CROSS JOIN (VALUES ('last resort'), ('any'), ('weak'), ('own file')) way
  LEFT JOIN graph_offers d ON d.stem = i.stem AND d.isa = i.isa
    AND d.audience = CASE way.column1 WHEN 'any' THEN 0 WHEN 'own file' THEN i.file_id
      WHEN 'weak' THEN iif(i.own ISNULL, -1, NULL) END
    AND iif(i.kind = 'object', d.kind != 'executable', d.kind != 'object')
    AND iif(i.version NOT NULL AND d.version NOT NULL, d.version = i.version, d.name IN (i.stem, i.name))
  LEFT JOIN graph_order o ON o.root = i.file_id AND o.file_id = d.file_id
  WHERE d.function_id NOT NULL OR way.column1 = 'last resort'
),
-- Where two tie, the call leads to both. Within a program, its order of loading holds for its libraries' calls too.
graph_choices AS MATERIALIZED (
  SELECT m.file_id, m.name, m.function_id, h.program, m.is_usual,
    rank() OVER (PARTITION BY m.file_id, m.name, h.program ORDER BY iif(h.program ISNULL, m.place, o.place)) AS choice
  FROM (
    SELECT *, place = min(place) OVER import AS is_usual,
      kind = 'library' AND max(iif(exporter ISNULL, NULL, place)) OVER import > min(place) OVER import AS is_contested
    FROM graph_matches WINDOW import AS (PARTITION BY file_id, name)
  ) m CROSS JOIN (VALUES (0), (1)) within
  LEFT JOIN graph_hosts h ON h.file_id = iif(within.column1 AND m.is_contested, m.file_id, NULL)
  LEFT JOIN graph_order o ON o.root = h.program AND o.file_id = m.exporter
  WHERE NOT within.column1 OR o.place NOT NULL
),
-- A row with a `program` holds within that one alone. The usual row holds in all but `exceptions`.
graph_bindings AS MATERIALIZED (
  SELECT *, ',' || group_concat(program) OVER (PARTITION BY file_id, name) || ',' AS exceptions
  FROM graph_choices WHERE choice = 1 AND (program ISNULL OR NOT is_usual)
),
graph_bound AS MATERIALIZED (
  SELECT s.file_id, s.caller, s.idx, coalesce(s.bound_by, s.name) AS name, s.is_tail, s.via, b.program, b.exceptions,
    coalesce(b.function_id, s.target_id) AS callee,
    CAST(iif(b.program ISNULL, coalesce(b.function_id, s.target_id), 0) AS INTEGER) AS copied_with
  FROM graph_sites s LEFT JOIN graph_bindings b ON b.file_id = s.file_id AND b.name = s.bound_by
),
-- So a library's function that leads to such a call has a copy in each of those programs.
graph_copying(program, id) AS (
  VALUES (NULL, 0)
  UNION
  SELECT coalesce(v.program, c.program), c.caller FROM graph_copying v CROSS JOIN graph_bound c ON c.copied_with = v.id
  WHERE v.id = 0 OR c.file_id << 32 | v.program IN (SELECT file_id << 32 | program FROM graph_hosts)
),
graph_copies AS MATERIALIZED (SELECT *, program << 32 | id AS node FROM graph_copying),
-- A row for each call and target. `callee` is NULL if no file has its body, and `name` too if the target is not known.
-- `source` and `target` are the nodes of the graph: a function's id, with the program's above bit 32 for a copy.
-- Without these casts and the one above, SQLite cannot index them for a comparison with an integer, and every search is quadratic.
graph_calls AS MATERIALIZED (
  SELECT CAST(coalesce(s.node, c.caller) AS INTEGER) AS source, CAST(coalesce(t.node, c.callee) AS INTEGER) AS target,
    CAST(c.caller AS INTEGER) AS caller, CAST(c.callee AS INTEGER) AS callee, c.idx, c.name, c.is_tail, c.via
  FROM graph_bound c CROSS JOIN (VALUES (0), (1)) copy
  LEFT JOIN graph_copies s ON s.id = iif(copy.column1, c.caller, NULL)
  LEFT JOIN graph_copies t ON t.id = c.callee AND t.program = coalesce(s.program, c.file_id)
  WHERE iif(copy.column1, s.id NOT NULL AND iif(c.program ISNULL,
    NOT instr(coalesce(c.exceptions, ''), ',' || s.program || ','), c.program = s.program), c.program ISNULL)
)
