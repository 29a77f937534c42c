"""Putting each part of a definition in English."""
