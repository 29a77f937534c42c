"""The log as lines of a story."""
