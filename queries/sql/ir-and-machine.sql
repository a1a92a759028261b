-- Each function's IR beside its machine code, paired by symbol.
-- Static functions that share a name are paired in every way.
-- :function = *  only functions with this symbol or demangled name, or that match this glob
-- :path = *  only machine code in files that match this glob
-- :limit = 50  the most rows; -1 for all
-- :copies = 0  1 to count a file even if another that matches holds its code
WITH
-- include _picked_named
SELECT coalesce(ir.demangled, ir.name) AS function, ir.path AS ir_path, m.path AS machine_path,
  ir.n_instructions AS ir_instructions, m.n_instructions AS machine_instructions,
  round(1.0 * m.n_instructions / ir.n_instructions, 2) AS ratio,
  ir.n_blocks AS ir_blocks, m.n_blocks AS machine_blocks, m.frame_size, m.spills
FROM functions ir
-- Mach-O and 32-bit COFF put an underscore before the name.
CROSS JOIN functions m ON m.name IN (ir.name, '_' || ir.name)
WHERE ir.isa = 'llvm' AND (:copies OR ir.copy_of ISNULL) AND m.isa != 'llvm' AND m.file_id IN picked AND (:function = '*' OR ir.name IN named)
  AND (m.name = ir.name OR NOT EXISTS (SELECT 1 FROM functions o WHERE o.name = m.name AND o.file_id = ir.file_id))
ORDER BY m.n_instructions DESC, ir.name, ir.path, m.path
LIMIT :limit
