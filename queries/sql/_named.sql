-- The symbols that :function names.
named(name) AS MATERIALIZED (
  SELECT name FROM symbols WHERE name = :function
  UNION
  SELECT name FROM symbols
  WHERE NOT EXISTS (SELECT 1 FROM symbols WHERE name = :function)
    AND (name GLOB :function OR demangled GLOB :function OR demangled = :function
      OR instr(demangled, :function || '(') = 1
      OR instr(demangled, '[abi:') AND EXISTS (
        -- include _untagged
        SELECT 1 FROM untagged WHERE text GLOB :function OR text = :function OR instr(text, :function || '(') = 1))
  UNION
  SELECT :function
)
