"""Attacks, saves, Stamina, damage and healing."""
