"""What a database holds, as records: snapshots, files, functions, copies, sizes and totals."""
