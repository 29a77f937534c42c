"""What allows a reaction, and rolling for one."""
