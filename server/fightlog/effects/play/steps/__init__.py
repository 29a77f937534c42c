"""What each kind of step does. `sequence.py` takes them in turn."""
