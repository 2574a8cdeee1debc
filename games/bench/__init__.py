"""A load of real sockets against a real server, for `manage.py bench`. See docs/performance.md."""
