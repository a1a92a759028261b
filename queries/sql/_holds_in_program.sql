          -- Whether the row `c` of `call_targets` holds in the program of the node `f.key`.
          iif(c.program_id NOT NULL, c.program_id = f.key >> 32, NOT (f.key >> 32 AND c.is_bound)
            OR printf('%d %d %s', f.key >> 32, c.file_id, c.callee) NOT IN (SELECT key FROM graph_overrides))
