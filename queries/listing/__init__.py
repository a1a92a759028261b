"""One function's code with its blocks, loops, source lines and annotations."""
