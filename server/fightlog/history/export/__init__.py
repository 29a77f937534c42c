"""A fight as a story, or as a page that replays it offline."""
