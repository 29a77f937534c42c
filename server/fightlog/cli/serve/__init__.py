"""The server's process, as `fightlog serve` runs it."""
