"""From a command to commits, with no I/O: the fold, rewinds and dice."""
