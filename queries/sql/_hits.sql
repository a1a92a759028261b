-- The main event of each profile that :profile matches, by instruction.
hits AS MATERIALIZED (
  SELECT profile, function_id, idx, weight, share FROM samples
  WHERE is_main AND profile GLOB :profile AND path GLOB :path
)
