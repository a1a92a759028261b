-- How often each opcode occurs, and its share of its ISA.
-- :function = *  only functions with this symbol or demangled name, or that match this glob
-- :path = *  only files that match this glob
-- :limit = 40  the most rows; -1 for all
-- :copies = 0  1 to count a file even if another that matches holds its code
WITH
-- include _picked_named
SELECT f.isa, c.opcode, sum(c.n) AS n, round(100.0 * sum(c.n) / sum(sum(c.n)) OVER (PARTITION BY f.isa), 2) AS percent
FROM functions f CROSS JOIN opcode_counts c USING (function_id)
WHERE f.file_id IN picked AND (:function = '*' OR f.name IN named)
GROUP BY f.isa, c.opcode
ORDER BY n DESC, f.isa, c.opcode
LIMIT :limit
