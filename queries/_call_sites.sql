graph_files AS MATERIALIZED (
  SELECT f.file_id, f.path, f.isa, f.format, f.target, coalesce(b.kind, 'object') AS kind,
    EXISTS (SELECT 1 FROM uses u WHERE u.file_id = f.file_id) AS has_uses
  FROM files f LEFT JOIN binaries b USING (file_id)
),
-- The calls in the files of `graph_searched`: all of them if it says `is_whole`, or at least those to `graph_sought`.
-- SQLite would not bring such a filter in from outside, and would first look up the target of every call.
-- A file that codegendb 0.1 stored has no uses, so its calls and cold parts go by their names.
graph_sites(file_id, caller, idx, name, target_id, bound_by, is_tail, via) AS MATERIALIZED (
  SELECT u.file_id, u.function_id, u.idx, u.target, u.target_id, u.bound_by, u.is_tail, u.via
  FROM graph_searched fi CROSS JOIN uses u USING (file_id)
  WHERE u.kind = 'call' AND (fi.is_whole OR u.target IN graph_sought)
  UNION ALL
  SELECT f.file_id, c.function_id, c.idx, c.callee, NULL, c.callee, c.is_tail, NULL
  FROM functions f CROSS JOIN calls c USING (function_id)
  WHERE f.file_id IN (SELECT file_id FROM graph_searched WHERE NOT has_uses)
  UNION ALL
  SELECT part.file_id, owner.function_id, 0, part.name, part.function_id, NULL, 1, 'part'
  FROM functions part CROSS JOIN functions owner ON owner.name = part.parent AND owner.file_id = part.file_id
  WHERE part.file_id IN (SELECT file_id FROM graph_searched WHERE NOT has_uses) AND part.parent NOT NULL
),
-- Each name of a function: its own, an alias, or that of an ifunc, which stands for its resolver.
graph_names(file_id, name, version, linkage, function_id, fingerprint) AS NOT MATERIALIZED (
  SELECT s.file_id, s.name, s.version, coalesce(s.linkage, ''), f.function_id, f.fingerprint
  FROM symbols s CROSS JOIN functions f
    ON f.file_id = s.file_id AND f.name = iif(s.kind = 'function', s.name, coalesce(s.value, s.name))
  WHERE s.defined AND (s.kind IN ('alias', 'ifunc') OR (s.kind = 'function' AND f.linkage IS s.linkage))
)
