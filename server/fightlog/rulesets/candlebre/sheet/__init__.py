"""Sheets: their keys, where they come from, and how they change between fights."""
