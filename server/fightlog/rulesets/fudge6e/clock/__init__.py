"""The clock of ticks: runs, cooldowns and movement."""
