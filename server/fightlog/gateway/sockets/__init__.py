"""Websocket connections, and the limits on them."""
