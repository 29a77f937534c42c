"""Deciding the commands that every fight takes."""
