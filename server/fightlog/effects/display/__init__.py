"""What people read about effects."""
