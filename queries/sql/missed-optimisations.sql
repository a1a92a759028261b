-- What the compiler could not inline, vectorise or keep in registers, hottest first if there is a profile.
-- `percent` is the function's largest share of a profile, with its clones and inlined copies; `line_percent` is that
-- of the remark's own line. What was never possible, such as inlining a body that was not seen, is left out.
-- :function = *  only functions with this symbol or demangled name, or that match this glob
-- :pass = *  only passes that match this glob, such as `*vect*`
-- :path = *  only records that match this glob
-- :limit = 30  the most rows; -1 for all
-- needs remarks
WITH
-- include _named
,
hits AS MATERIALIZED (
  SELECT s.profile, s.function_id, s.idx, s.share, s.function AS name, i.source_line AS line,
    replace(i.source_file, rtrim(i.source_file, replace(i.source_file, '/', '')), '') AS file
  FROM samples s CROSS JOIN instructions i USING (function_id, idx) WHERE s.is_main
),
-- A clone, such as `parse.isra.0`, also counts for `parse`.
owners AS MATERIALIZED (
  SELECT profile, function_id, idx, share, file, line, name FROM hits
  UNION
  SELECT profile, function_id, idx, share, file, line, substr(name, 1, instr(name, '.') - 1) FROM hits
  WHERE instr(name, '.') > 1
  UNION
  SELECT h.profile, function_id, idx, h.share, h.file, h.line, n.inlined
  FROM hits h CROSS JOIN inline_frames n USING (function_id, idx)
),
by_function AS MATERIALIZED (
  SELECT name, max(share) AS share FROM (SELECT name, sum(share) AS share FROM owners GROUP BY name, profile) GROUP BY 1
),
by_line AS MATERIALIZED (
  SELECT name, file, line, max(share) AS share
  FROM (SELECT name, file, line, sum(share) AS share FROM owners GROUP BY name, file, line, profile) GROUP BY 1, 2, 3
),
missed AS MATERIALIZED (
  SELECT *, replace(source_file, rtrim(source_file, replace(source_file, '/', '')), '') AS file FROM remarks
  WHERE path GLOB :path AND pass GLOB :pass AND (:function = '*' OR function IN named)
    -- LLVM gives the reason for a scalar loop in a remark of its own, which says more than `loop not vectorized`.
    AND (kind = 'missed' OR kind = 'analysis' AND message GLOB 'loop not vectorized*')
    AND NOT (pass = 'loop-vectorize' AND name = 'MissedDetails') AND name IS NOT 'NoDefinition'
    AND NOT (pass = 'regalloc' AND arguments NOT GLOB '*Spills"*' AND arguments NOT GLOB '*Reloads"*')
    AND name IS NOT 'NotPossible'
    AND NOT (pass = 'vect' AND message NOT GLOB 'not vectorized*')
    AND message NOT GLOB '*function body not available*'
)
SELECT coalesce((SELECT demangled FROM symbols y WHERE y.name = m.function), m.function) AS function,
  m.source_file || ':' || m.source_line AS source, round(100 * f.share, 2) AS percent,
  round(100 * l.share, 2) AS line_percent, m.pass, m.message, sum(m.n) AS n
FROM missed m LEFT JOIN by_function f ON f.name = m.function
LEFT JOIN by_line l ON l.name = m.function AND l.file = m.file AND l.line = m.source_line
GROUP BY m.function, m.source_file, m.source_line, m.pass, m.message
ORDER BY f.share DESC, l.share DESC, m.pass GLOB '*slp*', sum(m.n) DESC, 1, m.source_file, m.source_line, m.message
LIMIT :limit
