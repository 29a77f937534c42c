"""The clock of ticks: plans, delays, movement and the work of one tick."""
