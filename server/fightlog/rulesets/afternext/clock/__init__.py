"""Rounds: who acts when, their orders, and the moves and actions of a turn."""
