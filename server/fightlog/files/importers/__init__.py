"""One module or package for each format that a GM brings, and what the formats share."""
