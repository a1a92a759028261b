"""Small things that several layers need, and that know nothing of any format or instruction set."""
