"""Squares, walls, areas and sight."""
