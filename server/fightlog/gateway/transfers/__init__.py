"""Uploads and long replies, spooled to disk."""
