-- Each function's stack protector, landing mark and signed return address.
-- The landing mark is a first instruction that an indirect branch may reach. `hardening_marks` lists what counts.
-- A stack protector is NULL where it cannot be told: in a stripped ARM file for Windows.
-- Compilers leave a protection out where it is not needed, as in a function with no arrays or no calls.
-- :function = *  only functions with this symbol or demangled name, or that match this glob
-- :path = *  only files that match this glob
-- :copies = 0  1 to count a file even if another that matches holds its code
WITH
-- include _picked_named
,
protected AS MATERIALIZED (
  SELECT f.file_id || ' ' || coalesce(f.parent, f.name)
  FROM calls c CROSS JOIN functions f USING (function_id)
  WHERE c.callee IN (SELECT mark FROM hardening_marks WHERE protection = 'stack_protector')
)
SELECT path, coalesce(demangled, name) AS function,
  CASE WHEN has_stack_protector OR file_id || ' ' || name IN protected THEN 1
    WHEN has_stack_protector NOT NULL OR file_id NOT IN (SELECT file_id FROM binaries) THEN 0 END AS stack_protector,
  function_id IN (
    SELECT function_id FROM instructions
    WHERE idx = 0 AND opcode IN (SELECT mark FROM hardening_marks WHERE protection = 'landing_mark')
  ) AS landing_mark,
  iif(isa IN (SELECT isa FROM hardening_marks WHERE protection = 'pointer_authentication'), function_id IN (
    SELECT function_id FROM instructions
    WHERE opcode IN (SELECT mark FROM hardening_marks WHERE protection = 'pointer_authentication')
  ), NULL) AS pointer_authentication
FROM functions
WHERE isa != 'llvm' AND parent IS NULL AND file_id IN picked AND (:function = '*' OR name IN named)
ORDER BY path, function
