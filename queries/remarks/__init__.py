"""The compiler's remarks on a function, and the decisions that they record."""
