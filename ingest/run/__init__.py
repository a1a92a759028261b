"""Running the readers: tasks, local worker processes and the cluster."""
