"""Deciding the commands of every game that has effects."""
