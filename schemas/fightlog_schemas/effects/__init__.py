"""Rules as data: definitions, and the commands, events and pending work of the effect engine."""
