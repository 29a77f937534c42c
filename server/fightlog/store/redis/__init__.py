"""The log in Redis streams."""
