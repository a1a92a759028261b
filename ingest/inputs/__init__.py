"""Finding inputs and getting at their bytes: folders, compression, packages and compile commands."""
