"""Rolls, reach, hiding, shoving and dying."""
