-- The baseline of each file under :level, and all that it and :allow let the file use.
held_to AS MATERIALIZED (
  SELECT file_id, isa, baseline, printf(',%s,%s,', lower(replace(:allow, ' ', '')),
    (SELECT group_concat(extension) FROM baselines b WHERE b.isa = f.isa AND b.baseline = f.baseline)) AS extensions
  FROM (
    SELECT file_id, isa, coalesce(
      (SELECT baseline FROM baselines b WHERE b.isa = f.isa AND b.baseline = :level),
      (SELECT baseline FROM baselines b WHERE b.isa = f.isa AND b.level > 1 AND b.level <= :level
        AND typeof(:level) != 'text' ORDER BY b.level DESC),
      f.baseline,
      (SELECT baseline FROM baselines b WHERE b.isa = f.isa AND b.level = 1)) AS baseline
    FROM files f WHERE path GLOB :path
  ) f WHERE baseline NOT NULL
),
lacked_encodings AS MATERIALIZED (
  SELECT h.file_id, h.isa, h.baseline, e.extension FROM held_to h JOIN encodings e USING (isa)
  WHERE NOT instr(h.extensions, ',' || e.extension || ',')
)
