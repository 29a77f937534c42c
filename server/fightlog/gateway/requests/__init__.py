"""The handler of each request frame, and the router that picks one."""
