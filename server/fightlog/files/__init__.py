"""Finds rulesets, and reads the files that a GM brings."""
