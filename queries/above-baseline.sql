-- The functions that need more than a baseline processor.
-- The `baselines` view says what each has. Code that is chosen at run time, behind a check of the processor, is listed
-- too. Instructions that older processors take for something harmless, which `compatible_opcodes` names, are not.
-- :level = 1  the baseline's level, where an ISA has several: 1 to 4 for x86-64
-- :allow = ''  more extensions to allow, separated by commas
-- :path = *  only files that match this glob
-- :limit = 100  the most rows; -1 for all
WITH allowed AS MATERIALIZED (
  SELECT isa, group_concat(extension) AS extensions FROM baselines WHERE level <= max(:level, 1) GROUP BY isa
),
used AS (
  SELECT function_id, opcode, features, count(*) AS n, min(idx) AS idx
  FROM instructions
  WHERE path GLOB :path AND features != '["base"]'
  GROUP BY function_id, opcode, features
),
above AS (
  SELECT f.function_id, f.path, coalesce(f.demangled, f.name) AS function, e.value AS extension,
    sum(u.n) AS instructions, min(u.idx) AS idx
  FROM used u CROSS JOIN functions f USING (function_id) CROSS JOIN json_each(u.features) e
  JOIN allowed b ON b.isa = f.isa
  WHERE NOT instr(printf(',%s,%s,', b.extensions, lower(replace(:allow, ' ', ''))), ',' || e.value || ',')
    AND (f.isa, u.opcode) NOT IN compatible_opcodes
  GROUP BY f.function_id, e.value
)
SELECT path, function, extension, instructions,
  (SELECT text FROM instructions i WHERE i.function_id = above.function_id AND i.idx = above.idx) AS example
FROM above
ORDER BY path, function, extension
LIMIT :limit
