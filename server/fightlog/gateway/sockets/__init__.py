"""One websocket: its connection, its limits and its session."""
