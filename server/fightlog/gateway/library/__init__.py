"""The creatures and packs that tables and the host keep."""
