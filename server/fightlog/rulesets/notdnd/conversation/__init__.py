"""From a player's declaration, through the GM's call, to the roll and its outcome."""
