"""AArch64, with NEON, SVE and SME."""
