-- `untagged`: the outer row's `demangled`, and then that with one ABI tag fewer each time, down to none.
WITH RECURSIVE untagged(text) AS (
  SELECT demangled
  UNION ALL
  SELECT substr(text, 1, instr(text, '[abi:') - 1)
    || substr(text, instr(text, '[abi:') + instr(substr(text, instr(text, '[abi:')), ']'))
  FROM untagged WHERE text GLOB '*[[]abi:*]*'
)
