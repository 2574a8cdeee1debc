"""A room in a worker's memory: its timer, and the sockets that watch it."""
