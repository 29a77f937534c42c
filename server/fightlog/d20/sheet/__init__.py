"""The 5e part of a sheet: its keys, its short forms, and how it changes between fights."""
