"""The creatures that tables and the host keep."""
