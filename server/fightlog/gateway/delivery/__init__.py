"""Sending views, patches and lines to sockets."""
