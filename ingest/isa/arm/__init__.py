"""32-bit ARM and Thumb, with VFP, NEON and MVE."""
