-- C++ templates and Rust generics, by the code of all their instances.
-- A family is a demangled name without its template arguments, parameters and result. An instance that several
-- files hold counts once, as it does after linking.
-- :path = *  only files that match this glob
-- :limit = 30  the most rows; -1 for all
-- :copies = 0  1 to count a file even if another that matches holds its code
WITH RECURSIVE
-- include _picked
,
instances AS MATERIALIZED (
  -- LLVM's suffix is demangled as ` (.llvm.123)`, which is no list of parameters.
  SELECT isa, name, substr(demangled, 1, instr(demangled || ' (.', ' (.') - 1) AS demangled, max(n_instructions) AS instructions,
    max(size) AS bytes
  FROM functions
  WHERE demangled NOT NULL AND parent IS NULL AND file_id IN picked
    AND (instr(demangled, '<') OR name GLOB '*17h????????????????E*')
  GROUP BY isa, name
),
-- Characters 1 to 4 stand in for a `<`, `>`, `(` or space that is part of a name.
hidden(demangled, text) AS (
  SELECT DISTINCT demangled,
    replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(
      iif(demangled GLOB '<*', char(1) || substr(demangled, 2), demangled),
      'operator<=>', 'operator' || char(1, 61, 2)), 'operator<<', 'operator' || char(1, 1)),
      'operator>>', 'operator' || char(2, 2)), 'operator<', 'operator' || char(1)),
      'operator>', 'operator' || char(2)), '->', '-' || char(2)), 'operator()', 'operator' || char(3, 41)),
      '(anonymous namespace)', char(3) || 'anonymous' || char(4) || 'namespace)'),
      'operator ', 'operator' || char(4)), ' <', '<')
  FROM instances
),
-- Each step goes past one angle bracket, and keeps the text before it if that is outside all of them.
steps(demangled, kept, depth, rest) AS (
  SELECT demangled, '', 0, text FROM hidden
  UNION ALL
  SELECT demangled,
    iif(depth > 0, kept, kept || substr(rest, 1, instr(replace(rest, '>', '<') || '<', '<'))),
    max(0, depth + iif(instr(rest || '<', '<') < instr(rest || '>', '>'), 1, -1)),
    substr(rest, instr(replace(rest, '>', '<') || '<', '<') + 1)
  FROM steps WHERE rest != '' AND NOT instr(kept, '(')
),
names(demangled, name) AS (
  SELECT demangled, replace(substr(kept, 1, instr(kept || '(', '(') - 1), '<', '<>')
  FROM steps WHERE rest = '' OR instr(kept, '(')
),
-- The result's type ends at the last space, which `rtrim` finds by trimming all other characters. A result that is
-- a pointer to a function comes around the name, so such an instance is a family of its own.
families(demangled, family) AS MATERIALIZED (
  SELECT demangled, replace(replace(replace(replace(
    CASE WHEN name = '' OR name GLOB '* ' THEN demangled WHEN demangled GLOB '<*' THEN name
      ELSE substr(name, length(rtrim(name, replace(name, ' ', ''))) + 1) END,
    char(1), '<'), char(2), '>'), char(3), '('), char(4), ' ')
  FROM names
)
SELECT family, isa, count(*) AS instances, sum(instructions) AS instructions, sum(bytes) AS bytes
FROM instances JOIN families USING (demangled)
WHERE instr(family, '<>') OR name GLOB '*17h????????????????E*'
GROUP BY family, isa
HAVING count(*) > 1
ORDER BY instructions DESC, family, isa
LIMIT :limit
