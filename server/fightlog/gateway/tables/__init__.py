"""Tables: their seats, their list of encounters, and who is connected."""
