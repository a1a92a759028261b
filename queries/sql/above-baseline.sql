-- The functions that need more than a baseline processor.
-- The `baselines` view says what each has. A file is held to the one that `files.baseline` names, or else to its ISA's
-- usual one. Instructions that older processors take for something harmless, which `compatible_opcodes` names, pass.
-- An instruction that codegendb does not know is within no baseline: its extension is `unknown`.
-- Code that is reached only through an ifunc is left out, unless all of the ifunc's implementations need more.
-- :level = 1  for the ISA that it belongs to, a baseline's name such as armv7e-m, or 1 to 4 for x86-64's levels
-- :allow = ''  more extensions to allow, separated by commas
-- :dispatched = 0  1 to list the code behind ifuncs too
-- :path = *  only files that match this glob
-- :limit = 100  the most rows; -1 for all
-- :copies = 0  1 to count a file even if another that matches holds its code
WITH RECURSIVE
-- include _picked
,
-- include _baseline
,
needs AS MATERIALIZED (
  SELECT u.function_id, e.value AS extension, u.opcode, u.n, u.idx
  FROM (
    SELECT function_id, opcode, features, count(*) AS n, min(idx) AS idx FROM instructions
    WHERE path GLOB :path AND features IS NOT '["base"]' GROUP BY function_id, opcode, features
  ) u CROSS JOIN json_each(coalesce(u.features, '["unknown"]')) e
  UNION ALL
  SELECT f.function_id, l.extension, i.opcode, count(*), min(i.idx)
  FROM lacked_encodings l CROSS JOIN functions f USING (file_id) CROSS JOIN instructions i USING (function_id)
  WHERE (l.isa, l.baseline, i.opcode) NOT IN baseline_opcodes
    AND (l.is_own_width
      OR l.isa || l.extension || i.size IN (SELECT isa || extension || size FROM encodings WHERE size NOT NULL)
      OR l.isa || l.extension || i.opcode IN (SELECT isa || extension || opcode FROM encodings WHERE opcode NOT NULL)
      OR l.is_by_register AND EXISTS (
        SELECT 1 FROM operands o WHERE o.function_id = i.function_id AND o.idx = i.idx
          AND l.isa || l.extension || coalesce(o.register, o.base) IN (
            SELECT isa || extension || register FROM encodings WHERE register NOT NULL)))
  GROUP BY f.function_id, l.extension, i.opcode
),
above AS MATERIALIZED (
  SELECT f.function_id, f.file_id, f.path, coalesce(f.demangled, f.name) AS function, u.extension,
    sum(u.n) AS instructions, min(u.idx) AS idx
  FROM needs u CROSS JOIN functions f USING (function_id) CROSS JOIN held_to h USING (file_id)
  WHERE f.file_id IN picked AND NOT instr(h.extensions, ',' || u.extension || ',')
    AND (f.isa, u.opcode) NOT IN compatible_opcodes
    AND (:dispatched OR NOT EXISTS (
      SELECT 1 FROM processor_checks c CROSS JOIN opcode_counts o
      WHERE c.isa = f.isa AND c.opcode = u.opcode AND o.function_id = u.function_id AND o.opcode = c.beside))
  GROUP BY f.function_id, u.extension
),
-- The references within the files that have an ifunc. The source 0 is data.
links AS MATERIALIZED (
  SELECT CAST(coalesce(u.function_id, 0) AS INTEGER) AS source, CAST(u.target_id AS INTEGER) AS target,
    max(u.via IS 'ifunc') AS is_choice
  FROM (SELECT DISTINCT file_id FROM uses WHERE NOT :dispatched AND via = 'ifunc' AND path GLOB :path)
  CROSS JOIN uses u USING (file_id)
  WHERE u.target_id NOT NULL
  GROUP BY 1, 2
),
needy(id) AS (
  SELECT function_id FROM above
  UNION SELECT source FROM needy CROSS JOIN links ON target = id WHERE NOT is_choice AND source != 0
),
-- A resolver guards its implementations only if it has one to fall back on.
marked_links AS MATERIALIZED (
  SELECT source, target, is_choice AND max(is_choice AND target NOT IN needy) OVER (PARTITION BY source) AS is_guarded
  FROM links
),
guarded(id) AS (
  SELECT target FROM marked_links WHERE is_guarded
  UNION SELECT target FROM guarded CROSS JOIN links ON source = id
),
-- What other code or data refers to can run anywhere, and so can what a library exports.
exposed(id) AS (
  VALUES (0)
  UNION
  SELECT function_id FROM functions
  WHERE path GLOB :path AND (function_id NOT IN guarded
    OR linkage != 'local' AND file_id IN (SELECT file_id FROM binaries WHERE kind = 'library'))
  UNION
  SELECT target FROM exposed CROSS JOIN marked_links ON source = id WHERE NOT is_guarded
)
SELECT path, function, extension, instructions,
  (SELECT text FROM instructions i WHERE i.function_id = above.function_id AND i.idx = above.idx) AS example,
  idx
FROM above
WHERE function_id IN exposed
ORDER BY path, function, extension
LIMIT :limit
