"""Finding inputs and getting at their bytes: folders, compression, archives and compile commands."""
