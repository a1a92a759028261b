"""Says what constants hold, alike for assembly, binaries, listings and IR."""
