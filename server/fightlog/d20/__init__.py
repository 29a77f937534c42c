"""The mechanics that games built on 5e share. It knows no clock, and lies above `effects`.

Start at `game.py`, which says what such a game supplies.
"""
