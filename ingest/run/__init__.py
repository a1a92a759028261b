"""Running the readers: tasks, local worker processes, the cluster, and progress."""
