"""Plain data about each instruction set."""
