"""What several instruction sets share in decoding."""
