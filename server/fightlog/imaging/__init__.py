"""Decoding pictures, and drawing tiles of them. Everything here blocks."""
