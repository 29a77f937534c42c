"""Questions about a fight that change nothing: what is in force, and what it comes to."""
