"""Encounters in play: writing their commits, their checkpoints and their timers."""
