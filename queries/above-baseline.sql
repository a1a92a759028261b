-- The functions that need more than a baseline processor.
-- The baselines are an x86-64 level, ARMv8.0 with NEON, ARMv7 with VFP and NEON, and RV64GC. Code that is chosen at
-- run time, behind a check of the processor, is listed too. Instructions that compilers put in baseline code
-- because older processors take them for something harmless are not: `tzcnt`, `endbr64`, `bti`, `paciasp`.
-- :level = 1  the x86-64 level, 1 to 4
-- :allow = ''  more extensions to allow, separated by commas
-- :path = *  only files that match this glob
-- :limit = 100  the most rows; -1 for all
WITH baselines(isa, allowed) AS (
  VALUES ('x86', (SELECT group_concat(extension) FROM x86_levels WHERE level <= :level)),
    ('aarch64', 'base,fp,neon'), ('arm', 'base,dsp,vfp,neon'), ('riscv', 'base,m,a,f,d,c,zicsr,zifencei')
),
used AS (
  SELECT function_id, features, count(*) AS n, min(idx) AS idx
  FROM instructions
  WHERE path GLOB :path AND features != '["base"]'
    AND opcode NOT IN ('tzcnt', 'bti', 'paciasp', 'autiasp', 'pacibsp', 'autibsp', 'xpaclri',
      'pac', 'aut', 'pacbti', 'lpad')
  GROUP BY function_id, features
),
above AS (
  SELECT f.function_id, f.path, coalesce(f.demangled, f.name) AS function, e.value AS extension,
    sum(u.n) AS instructions, min(u.idx) AS idx
  FROM used u CROSS JOIN functions f USING (function_id) CROSS JOIN json_each(u.features) e
  JOIN baselines b ON b.isa = f.isa
  WHERE NOT instr(printf(',%s,%s,', b.allowed, lower(replace(:allow, ' ', ''))), ',' || e.value || ',')
  GROUP BY f.function_id, e.value
)
SELECT path, function, extension, instructions,
  (SELECT text FROM instructions i WHERE i.function_id = above.function_id AND i.idx = above.idx) AS example
FROM above
ORDER BY path, function, extension
LIMIT :limit
