"""Rolls and their tiers, attacks, spells, saves, reactions and penalties."""
