"""How much of each memory a linked file takes: `occupancy` says where its sections lie, and the rest add them up."""
