"""A load test with real sockets and a real server, for `manage.py bench`. See docs/performance.md."""
