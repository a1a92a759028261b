"""Attaching run-time profiles to a snapshot."""
