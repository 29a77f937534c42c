"""What people read: cards, the story's lines and the timeline."""
