"""What the nodes on one store tell each other."""
