"""Attacks, spells, checks, damage and conditions."""
