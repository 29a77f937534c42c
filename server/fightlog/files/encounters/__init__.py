"""Encounter files: reading, following their references, and saving."""
