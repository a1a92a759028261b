-- A cold part runs on its owner's frame, and what a helper pushes is in its caller's frame already.
owners AS MATERIALIZED (SELECT DISTINCT callee AS part, caller AS owner FROM graph_sites WHERE via = 'part'),
stack_calls AS MATERIALIZED (
  SELECT CAST(c.source - c.caller + coalesce(o.owner, c.caller) AS INTEGER) AS owner, c.*
  FROM graph_calls c LEFT JOIN owners o ON o.part = c.caller
  WHERE coalesce(c.via, '') NOT IN ('part', 'helper') AND NOT (c.via IS 'inside' AND c.callee IS coalesce(o.owner, 0))
)
