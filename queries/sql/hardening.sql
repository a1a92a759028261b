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
-- A canary may be checked in a cold part alone.
protected_by_parts AS MATERIALIZED (
  SELECT f.file_id || ' ' || f.parent FROM functions f CROSS JOIN protections p USING (function_id)
  WHERE f.parent NOT NULL AND p.stack_protector
)
SELECT f.path, coalesce(f.demangled, f.name) AS function,
  iif(f.file_id || ' ' || f.name IN protected_by_parts, 1, p.stack_protector) AS stack_protector,
  p.landing_mark, p.pointer_authentication
FROM functions f CROSS JOIN protections p USING (function_id)
WHERE f.parent IS NULL AND f.file_id IN picked AND (:function = '*' OR f.name IN named)
ORDER BY 1, 2
